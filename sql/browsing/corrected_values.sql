-- What people have set a learnt field to in some documents.
SELECT document_id, documents.name, field_values.value, field_values.text
FROM docdb.field_values
JOIN docdb_store.documents USING (document_id)
WHERE field = %s AND document_id = ANY(%s)
    AND field_values.template IS NULL AND correction_id IS NOT NULL
ORDER BY document_id
