-- Records what a person says that a field, or one of its cells, holds on a page.
INSERT INTO docdb_store.value_corrections
    (page_id, document_id, field_id, row_number, column_name, value)
SELECT page_id, document_id, %(field_id)s, %(row)s, %(column)s, %(value)s
FROM docdb_store.pages
WHERE page_id = %(page_id)s
RETURNING correction_id
