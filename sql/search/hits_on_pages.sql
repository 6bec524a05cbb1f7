-- The blocks of some pages that match their stemmer's query.
SELECT block_id
FROM docdb_store.blocks JOIN docdb_store.block_contents USING (block_id)
WHERE page_id = ANY(%(pages)s::bigint[]) AND search_lexemes @@ (%(queries)s ->> stemmer)::tsquery
