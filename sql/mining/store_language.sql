-- Stores a run's properties and relations, each numbered from 0 in the given order.
WITH relations AS (
    INSERT INTO docdb_store.fact_relations (run_id, relation_id, predicate)
    SELECT %(run)s, place - 1, predicate
    FROM unnest(%(relations)s::text[]) WITH ORDINALITY AS each (predicate, place)
)
INSERT INTO docdb_store.fact_properties (run_id, property_id, predicate, value)
SELECT %(run)s, place - 1, predicate, value
FROM unnest(%(predicates)s::text[], %(values)s::text[]) WITH ORDINALITY AS each (predicate, value, place)
