-- The pages of a part in order, without its blank backs, and whether each is a page of the form.
SELECT
    page_id, page_number, width, height, template_page_id IS NOT NULL, rotation, skew,
    page.document_id, language, reader, use_ocr
FROM docdb_store.part_pages
JOIN docdb_store.pages AS page USING (page_id)
JOIN docdb_store.documents AS document ON document.document_id = page.document_id
WHERE part_id = %s AND (NOT is_blank OR template_page_id IS NOT NULL OR page_id = part_id)
ORDER BY page_number
