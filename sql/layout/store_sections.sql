-- Adds a document's sections.
INSERT INTO docdb_store.sections
    (section_id, document_id, parent_id, level, position, first_page, last_page, title)
SELECT section_id, %(document_id)s, parent_id, level, position, first_page, last_page, title
FROM json_populate_recordset(NULL::docdb_store.sections, %(sections)s::json)
