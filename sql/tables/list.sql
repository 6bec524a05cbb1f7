-- The tables of some documents, or of all, each with the caption next to its first block.
WITH whole AS (
    SELECT table_id, document_id, min(page_number) AS first_page, max(page_number) AS last_page,
           sum(row_count - header_rows)::integer AS rows, max(column_count) AS columns,
           array_agg(block_id ORDER BY page_number) AS block_ids
    FROM docdb_store.table_blocks
    WHERE (%(documents)s::bigint[] IS NULL OR document_id = ANY (%(documents)s))
        AND (%(tables)s::bigint[] IS NULL OR table_id = ANY (%(tables)s))
    GROUP BY table_id, document_id
)
SELECT w.table_id, w.document_id, d.name, w.first_page, w.last_page, w.rows, w.columns,
       (
           SELECT c.text
           FROM docdb.blocks AS c
           WHERE c.page_id = b.page_id AND c.label = 'caption' AND c.text !~* '^\s*fig'
               AND c.x0 < b.x1 AND c.x1 > b.x0 AND greatest(c.y0 - b.y1, b.y0 - c.y1) < 0.06
           ORDER BY greatest(c.y0 - b.y1 + 0.01, b.y0 - c.y1)  -- of two as near, the upper
           LIMIT 1
       ) AS caption,
       w.block_ids
FROM whole AS w
JOIN docdb_store.blocks AS b ON b.block_id = w.table_id
JOIN docdb_store.documents AS d ON d.document_id = w.document_id AND d.status = 'done'
ORDER BY w.document_id, w.first_page, b.reading_order
