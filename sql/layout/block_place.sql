-- A block's page with its size, and the block's box.
SELECT page_id, width, height, x0, y0, x1, y1
FROM docdb.blocks JOIN docdb.pages USING (page_id)
WHERE block_id = %s
