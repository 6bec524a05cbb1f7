-- Lets no decision hold on the pages that were ever decided for a template, and gives those pages.
UPDATE docdb_store.decisions SET is_current = false
WHERE page_id IN (
    SELECT page_id FROM docdb_store.decisions JOIN docdb_store.template_pages USING (template_page_id)
    WHERE template_id = %s
)
RETURNING page_id
