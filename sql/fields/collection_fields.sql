-- A collection's own fields, and then those of the templates that its parts are.
SELECT field_id
FROM docdb_store.fields
WHERE collection = %(collection)s OR template_id IN (
    SELECT template_id FROM docdb_store.parts JOIN docdb_store.documents USING (document_id)
    WHERE collection = %(collection)s
)
ORDER BY template_id NULLS FIRST, field_id
