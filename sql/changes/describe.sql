-- A change, with the present names of its template and its field.
SELECT change.*, docdb_store.is_reversible(change) AS is_reversible, template.name AS template,
       field.name AS field
FROM docdb_store.changes AS change
LEFT JOIN docdb_store.templates AS template USING (template_id)
LEFT JOIN docdb_store.fields AS field USING (field_id)
WHERE change_id = %s
