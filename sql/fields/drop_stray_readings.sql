-- Removes the values of a document's pages that were read as another page than they now are.
DELETE FROM docdb_store.readings
USING docdb_store.parts, docdb_store.part_pages, docdb_store.fields
WHERE parts.document_id = %s AND part_pages.part_id = parts.part_id
    AND readings.page_id = part_pages.page_id AND readings.field_id = fields.field_id
    AND fields.box IS NOT NULL
    AND fields.template_page_id IS DISTINCT FROM part_pages.template_page_id
