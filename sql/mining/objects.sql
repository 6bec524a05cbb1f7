-- Numbers the run's documents, pages and blocks from 0, document after document.
CREATE TEMP TABLE objects ON COMMIT DROP AS
WITH chosen AS (SELECT unnest(%(documents)s::bigint[]) AS document_id)
SELECT (row_number() OVER (ORDER BY document_id, kind, id) - 1)::integer AS object_id, *
FROM (
    SELECT 'document' COLLATE "C" AS kind, document_id AS id, document_id,
           NULL::bigint AS page_id, NULL::bigint AS block_id, NULL AS label
    FROM chosen
    UNION ALL
    SELECT 'page', page_id, document_id, page_id, NULL, NULL
    FROM docdb_store.pages JOIN chosen USING (document_id)
    UNION ALL
    SELECT 'block', block_id, document_id, page_id, block_id, label
    FROM docdb_store.blocks JOIN chosen USING (document_id)
) AS each
