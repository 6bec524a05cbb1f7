-- A document's parts, each with its pages and what they are, in order.
SELECT
    part_id, first_page, last_page, template_id, is_complete, is_doubtful,
    array_agg(page_id ORDER BY page_number),
    array_agg(template_page_id ORDER BY page_number)
FROM docdb_store.parts
JOIN docdb_store.part_pages USING (part_id)
JOIN docdb_store.pages USING (page_id)
WHERE parts.document_id = %s
GROUP BY part_id
