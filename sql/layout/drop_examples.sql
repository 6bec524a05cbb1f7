-- Removes some documents and blocks from the examples of every training. Gives their collections.
WITH dropped AS (
    DELETE FROM docdb_store.label_examples
    WHERE document_id = ANY (%(documents)s::bigint[]) OR block_id = ANY (%(blocks)s::bigint[])
    RETURNING collection
)
SELECT DISTINCT collection FROM dropped ORDER BY collection
