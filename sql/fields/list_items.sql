-- The rows of fields of rows, and whether their table waits for review.
SELECT
    document.name, document.document_id, part_id, field_id, row_number,
    jsonb_object_agg(column_name, cell.value),
    array_agg(column_name ORDER BY column_number) FILTER (WHERE cell.status = 'unreadable'),
    min(entry.reason) FILTER (WHERE entry.status = 'unreadable')
FROM docdb_store.cell_entries AS cell
JOIN docdb_store.entries AS entry USING (field_id)
JOIN docdb_store.part_pages ON part_pages.page_id = cell.first_page_id
JOIN docdb_store.documents AS document ON document.document_id = cell.document_id
WHERE entry.page_id = cell.first_page_id AND field_id = ANY(%(field_ids)s::bigint[])
    AND document.status = 'done'
    AND (%(collection)s::text IS NULL OR document.collection = %(collection)s)
GROUP BY document.document_id, part_id, field_id, row_number
ORDER BY document.document_id, part_id, field_id, row_number
