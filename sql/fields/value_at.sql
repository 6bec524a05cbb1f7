-- The field of this name that has a value on a page, and what is needed to correct or show it.
SELECT
    field.field_id, field.kind, field.notation, document.language,
    CASE WHEN x0 IS NOT NULL THEN ARRAY[x0, y0, x1, y1] END
FROM docdb_store.readings
JOIN docdb_store.fields AS field USING (field_id)
JOIN docdb_store.pages USING (page_id)
JOIN docdb_store.documents AS document USING (document_id)
WHERE page_id = %s AND field.name = %s
