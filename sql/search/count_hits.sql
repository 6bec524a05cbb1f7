-- How many blocks match a text query, up to a limit. MATERIALIZED has it planned as if all were
-- wanted: by the index, and not by reading the table in the hope of early hits.
WITH hits AS MATERIALIZED (
    SELECT FROM docdb_store.block_contents WHERE search_lexemes @@ %(query)s::tsquery
)
SELECT count(*) FROM (SELECT FROM hits LIMIT %(limit)s) AS first_hits
