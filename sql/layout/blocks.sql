-- The blocks of a document, or of some of its pages, in reading order.
SELECT b.x0, b.y0, b.x1, b.y1, b.block_type, c.text, c.measures,
       b.block_id, b.page_id, b.page_number, b.label, b.label_source = 'person', b.is_drawn
FROM unnest(coalesce(
    %(pages)s::bigint[],
    ARRAY(SELECT page_id FROM docdb_store.pages WHERE document_id = %(document_id)s)
)) AS chosen (page_id)
-- OFFSET keeps both look-ups on their indexes while the tables outgrow their statistics.
CROSS JOIN LATERAL (SELECT * FROM docdb_store.blocks WHERE page_id = chosen.page_id OFFSET 0) AS b
CROSS JOIN LATERAL (SELECT * FROM docdb_store.block_contents WHERE block_id = b.block_id OFFSET 0) AS c
ORDER BY b.page_number, b.reading_order
