-- The cells of a document's tables, in reading order, with rows and columns from 0.
SELECT c.block_id, t.is_header_assumed, c.row_number - 1, c.column_number - 1,
       c.row_span, c.column_span, c.is_header, c.text, c.x0, c.y0, c.x1, c.y1
FROM docdb_store.table_cells AS c
JOIN docdb_store.tables AS t USING (block_id)
JOIN docdb_store.blocks AS b USING (block_id)
WHERE c.document_id = %s
ORDER BY b.page_number, b.reading_order, c.row_number, c.column_number
