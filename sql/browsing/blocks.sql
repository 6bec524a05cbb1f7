-- The blocks of some pages in reading order.
SELECT b.block_id, b.page_id, b.x0, b.y0, b.x1, b.y1, b.block_type, b.label, b.label_source,
       b.label_confidence, c.text,
       EXISTS (SELECT FROM docdb_store.table_blocks AS t WHERE t.block_id = b.block_id) AS has_cells
FROM docdb_store.blocks AS b
LEFT JOIN docdb_store.block_contents AS c USING (block_id)
WHERE b.page_id = ANY (%(pages)s::bigint[])
ORDER BY b.page_id, b.reading_order
