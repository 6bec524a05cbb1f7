-- Each property that holds of anything, with its objects packed as integers. The users' views and
-- sql/mining/properties/ are the sources. Each row of theirs packs one object or many, and they may
-- read the three tables below.
WITH lineage AS MATERIALIZED (  -- a label and each label that it is a
    SELECT * FROM unnest({labels}::text[], {ancestors}::text[]) AS each (label, ancestor)
), bins AS MATERIALIZED (
    SELECT predicate, array_agg(low ORDER BY low) AS lows, array_agg(value ORDER BY low) AS names
    FROM docdb.bins WHERE run_id = {run} GROUP BY predicate
), run AS (
    SELECT {run}::bigint AS run_id, {page}::text AS page_label, {document}::text AS document_label,
           {least_repeats} AS least_repeats
)
SELECT predicate COLLATE "C", value COLLATE "C", string_agg(objects, '')
FROM ({sources}) AS each (objects, predicate, value)
WHERE value IS NOT NULL
GROUP BY 1, 2
HAVING predicate COLLATE "C" = ANY ({predicates}::text[])
