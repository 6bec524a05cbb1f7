-- A document's blocks that are labelled as tables and have no cells, with the lines of their pages.
SELECT b.block_id, b.page_id, p.width, p.height, ARRAY[b.x0, b.y0, b.x1, b.y1],
       ARRAY(
           SELECT ARRAY[l.x0, l.y0, l.x1, l.y1]
           FROM docdb_store.blocks AS l
           WHERE l.page_id = b.page_id AND l.block_type IN ('horizontal_line', 'vertical_line')
       )
FROM docdb_store.blocks AS b
JOIN docdb_store.pages AS p USING (page_id)
WHERE b.document_id = %s
    AND b.label IN (SELECT label FROM docdb_store.table_labels)
    AND NOT EXISTS (SELECT FROM docdb_store.tables AS t WHERE t.block_id = b.block_id)
