-- A run's facts, predicate after predicate, with its objects named as in Prolog.
WITH named AS MATERIALIZED (
    SELECT object_id, properties,
           coalesce('b' || block_id, 'p' || page_id, 'd' || document_id) AS name
    FROM docdb_store.fact_objects WHERE run_id = %(run)s
)
SELECT predicate, subject, other, value
FROM (
    SELECT p.predicate, o.name AS subject, NULL AS other, p.value, o.object_id, p.property_id AS place
    FROM named AS o
    CROSS JOIN unnest(o.properties) AS each (property_id)
    JOIN docdb_store.fact_properties AS p ON (p.run_id, p.property_id) = (%(run)s, each.property_id)
    UNION ALL
    SELECT r.predicate, o.name, other.name, NULL, o.object_id, other.object_id
    FROM docdb.fact_pairs AS pair
    JOIN docdb_store.fact_relations AS r
        ON r.run_id = pair.run_id AND pair.mask >> 2 * r.relation_id & 1 = 1
    JOIN named AS o ON o.object_id = pair.object_id
    JOIN named AS other ON other.object_id = pair.other_id
    WHERE pair.run_id = %(run)s
) AS facts
ORDER BY predicate COLLATE "C", object_id, place
