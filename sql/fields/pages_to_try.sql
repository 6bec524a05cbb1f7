-- The newest stored pages of a template page or, without one, the first pages of the newest parts.
SELECT page.page_id, part_id, document.document_id, document.name, page.page_number, language
FROM docdb_store.parts AS part
JOIN docdb_store.part_pages USING (part_id)
JOIN docdb_store.pages AS page USING (page_id)
JOIN docdb_store.documents AS document ON document.document_id = part.document_id
WHERE part.template_id = %(template_id)s AND document.status = 'done'
    AND CASE
        WHEN %(template_page_id)s::bigint IS NULL THEN page_id = part_id
        ELSE template_page_id = %(template_page_id)s
    END
ORDER BY part_id DESC
LIMIT %(limit)s
