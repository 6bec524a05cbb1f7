-- The accepted pages of a document, or the one given, that lack a value for a field with a box,
-- or have one from before their template last learnt something.
SELECT
    page.page_id, page.page_number, template_page.template_page_id,
    array_agg(field.field_id ORDER BY field.field_id)
FROM docdb_store.pages AS page
JOIN docdb_store.answers AS answer USING (page_id, document_id)
JOIN docdb_store.template_pages AS template_page USING (template_page_id)
JOIN docdb_store.fields AS field USING (template_page_id)
WHERE document_id = %(document_id)s AND answer.status = 'accepted'
    AND page.page_number BETWEEN coalesce(%(number)s, 1) AND coalesce(%(number)s, 2147483647)
    AND NOT EXISTS (
        SELECT FROM docdb_store.readings
        WHERE (page_id, field_id, version) = (page.page_id, field.field_id, template_page.version)
    )
GROUP BY page.page_id, template_page.template_page_id
ORDER BY page.page_number
