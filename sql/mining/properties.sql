-- Stores the objects with their properties, and those properties that hold of any. The users'
-- views and sql/mining/properties/ are the sources, and may read the first three tables below.
WITH lineage AS MATERIALIZED (  -- a label and each label that it is a
    SELECT * FROM unnest({labels}::text[], {ancestors}::text[]) AS each (label, ancestor)
), bins AS MATERIALIZED (
    SELECT predicate, array_agg(low ORDER BY low) AS lows, array_agg(value ORDER BY low) AS names
    FROM docdb.bins WHERE run_id = {run} GROUP BY predicate
), run AS (
    SELECT {run}::bigint AS run_id, {page}::text AS page_label, {document}::text AS document_label,
           {least_repeats} AS least_repeats
), found AS MATERIALIZED (
    SELECT object_id, array_position({predicates}::text[], predicate) AS place, value COLLATE "C"
    FROM ({sources}) AS each (object_id, predicate, value)
    WHERE predicate = ANY ({predicates}::text[]) AND value IS NOT NULL
), numbered AS MATERIALIZED (
    SELECT (row_number() OVER (ORDER BY place, value) - 1)::integer AS property_id, place, value
    FROM found GROUP BY place, value
), stored AS (
    INSERT INTO docdb_store.fact_properties (run_id, property_id, predicate, value)
    SELECT {run}, property_id, ({predicates}::text[])[place], value FROM numbered
)
INSERT INTO docdb_store.fact_objects (run_id, document_id, page_id, block_id, object_id, properties)
SELECT {run}, o.document_id, o.page_id, o.block_id, o.object_id, held.properties
FROM pg_temp.objects AS o
JOIN (
    SELECT object_id, array_agg(property_id) AS properties
    FROM found JOIN numbered USING (place, value) GROUP BY object_id
) AS held USING (object_id)
ORDER BY o.object_id
