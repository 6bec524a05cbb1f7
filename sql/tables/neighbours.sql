-- The blocks with text on those pages of a document that have a table, as a page next to them has.
WITH pages AS (
    SELECT DISTINCT page_number FROM docdb_store.table_blocks WHERE document_id = %(document_id)s
)
SELECT b.page_number, b.block_id, b.label, c.text, b.y0, b.y1
FROM docdb_store.blocks AS b
JOIN docdb_store.block_contents AS c USING (block_id)
WHERE b.document_id = %(document_id)s AND c.text <> '' AND b.page_number IN (
    SELECT unnest(ARRAY[page_number, page_number + 1])
    FROM pages
    WHERE page_number + 1 IN (SELECT page_number FROM pages)
)
ORDER BY b.page_number, b.reading_order
