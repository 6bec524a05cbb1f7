-- A learnt field's reading points at its correction's value, so it is out of date without that.
INSERT INTO docdb_store.pending (document_id, pages, steps, field_ids)
SELECT document_id, ARRAY[page_number], '{part_fields}', ARRAY[field_id]
FROM docdb_store.pages, docdb_store.fields
WHERE page_id = %s AND field_id = %s AND collection IS NOT NULL
