-- In each of some documents, the first block that matches its stemmer's query.
SELECT chosen.document_id, hit.*
FROM unnest(%(documents)s::bigint[]) AS chosen (document_id)
CROSS JOIN LATERAL (
    SELECT b.page_id, b.page_number, b.block_id, c.text AS snippet
    FROM (  -- sorted apart, so that the texts are tried in order and only up to the first hit
        SELECT * FROM docdb_store.blocks WHERE document_id = chosen.document_id
        ORDER BY page_number, reading_order OFFSET 0
    ) AS b
    CROSS JOIN LATERAL (
        SELECT * FROM docdb_store.block_contents WHERE block_id = b.block_id OFFSET 0
    ) AS c
    WHERE c.search_lexemes @@ (%(queries)s ->> c.stemmer)::tsquery
    LIMIT 1
) AS hit
