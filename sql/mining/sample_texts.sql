-- The first blocks of text of some documents.
SELECT ARRAY(
    SELECT left(text, 2000) FROM docdb_store.block_contents AS c
    WHERE c.document_id = chosen.document_id AND text LIKE '%% %%'
    ORDER BY block_id LIMIT %(blocks)s
)
FROM unnest(%(documents)s::bigint[]) AS chosen (document_id)
