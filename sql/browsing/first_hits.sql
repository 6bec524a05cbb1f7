-- In each of some documents, the first block that holds one of some words.
SELECT chosen.document_id, hit.page_id, hit.page_number, hit.block_id,
       ts_headline(hit.stemmer, hit.text, websearch_to_tsquery(hit.stemmer, %(words)s),
                   'StartSel=«, StopSel=», MinWords=6, MaxWords=14') AS snippet
FROM unnest(%(documents)s::bigint[]) AS chosen (document_id)
CROSS JOIN LATERAL (
    SELECT b.page_id, b.page_number, b.block_id, c.stemmer::regconfig, c.text
    FROM (  -- sorted apart, so that the texts are tried in order and only up to the first hit
        SELECT * FROM docdb_store.blocks WHERE document_id = chosen.document_id
        ORDER BY page_number, reading_order OFFSET 0
    ) AS b
    CROSS JOIN LATERAL (
        SELECT * FROM docdb_store.block_contents WHERE block_id = b.block_id OFFSET 0
    ) AS c
    WHERE c.lexemes @@ websearch_to_tsquery(c.stemmer::regconfig, %(words)s)
    LIMIT 1
) AS hit
