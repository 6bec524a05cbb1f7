-- The printed pages of a part in order, and whether each is a page of the form.
SELECT page_id, page_number, template_page_id IS NOT NULL, rotation, skew
FROM docdb_store.part_pages
JOIN docdb_store.pages USING (page_id)
WHERE part_id = %s AND (NOT is_blank OR template_page_id IS NOT NULL)
ORDER BY page_number
