-- Each part of a collection, or each document that has none, with its values and those that wait.
-- A person's word counts first, then a template's field, then the first page that has a value.
SELECT
    document.name, document.document_id, part.part_id, part.first_page, part.last_page,
    template.name, document.status = 'done', entries.by_name, entries.waiting
FROM docdb_store.documents AS document
LEFT JOIN docdb_store.parts AS part
    ON part.document_id = document.document_id AND document.status = 'done'
LEFT JOIN docdb_store.templates AS template USING (template_id)
LEFT JOIN LATERAL (
    SELECT
        jsonb_object_agg(
            field.name, jsonb_build_array(field.kind, entry.value)
            ORDER BY entry.correction_id NULLS FIRST, entry.status = 'read',
                field.template_id NULLS FIRST, page.page_number DESC
        ) FILTER (WHERE entry.status IN ('read', 'corrected')) AS by_name,
        array_agg(field.name) FILTER (WHERE entry.status = 'unreadable') AS waiting
    FROM docdb_store.part_pages
    JOIN docdb_store.pages AS page USING (page_id)
    JOIN docdb_store.entries AS entry USING (page_id)
    JOIN docdb_store.fields AS field USING (field_id)
    WHERE part_id = part.part_id
) AS entries ON true
WHERE document.collection = %s
ORDER BY document.document_id, part.first_page
