-- The field of this name or id that has a value on a page, or once in its part, and what is needed
-- to correct or show it. Of a template's and a collection's, one that waits for review comes first.
SELECT
    entry.page_id, page.document_id, field.field_id, document.language,
    CASE WHEN x0 IS NOT NULL THEN ARRAY[x0, y0, x1, y1] END
FROM docdb_store.part_pages AS asked
JOIN docdb_store.part_pages AS other USING (part_id)
JOIN docdb_store.entries AS entry ON entry.page_id = other.page_id
JOIN docdb_store.fields AS field USING (field_id)
JOIN docdb_store.pages AS page ON page.page_id = entry.page_id
JOIN docdb_store.documents AS document ON document.document_id = page.document_id
WHERE asked.page_id = %(page_id)s AND (field.name = %(name)s OR field.field_id = %(field_id)s)
    AND (entry.page_id = asked.page_id OR field.box IS NULL)
ORDER BY entry.status <> 'unreadable', field.template_id NULLS LAST
LIMIT 1
