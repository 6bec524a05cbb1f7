-- The values of fields, in the order of their pages.
SELECT
    document.name, page_number, field_values.template, field, value, confidence, field_values.status, reason,
    guesses, text, page_id, part_id, document_id, field_id, x0, y0, x1, y1
FROM docdb.field_values
JOIN docdb_store.documents AS document USING (document_id)
WHERE (%(template)s::text IS NULL OR template = %(template)s)
    AND (%(field)s::text IS NULL OR field = %(field)s)
    AND (%(status)s::text IS NULL OR field_values.status = %(status)s)
    AND (%(collection)s::text IS NULL OR document.collection = %(collection)s)
ORDER BY document_id, page_number, field_id
