-- What each template page is called.
SELECT template_page_id, template_id, template.name, page_number
FROM docdb_store.template_pages
JOIN docdb_store.templates AS template USING (template_id)
ORDER BY template_page_id
