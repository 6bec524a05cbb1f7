-- Some parts' values, each with its rows. Where a page repeats, they are those of the typed view.
SELECT DISTINCT ON (part_id, field_id)
    part_id, field_id, page_id, value, status = 'unreadable', coalesce(guesses, '{}'), (
    SELECT jsonb_agg(cells ORDER BY row_number)
    FROM (
        SELECT row_number, jsonb_object_agg(column_name, cell.value) AS cells
        FROM docdb_store.cell_entries AS cell
        WHERE (first_page_id, cell.field_id) = (entry.page_id, entry.field_id)
        GROUP BY row_number
    ) AS lines
), ARRAY(
    SELECT DISTINCT column_name FROM docdb_store.cell_entries AS cell
    WHERE (first_page_id, cell.field_id) = (entry.page_id, entry.field_id) AND status = 'unreadable'
)
FROM docdb_store.part_pages
JOIN docdb_store.pages USING (page_id)
JOIN docdb_store.entries AS entry USING (page_id)
WHERE part_id = ANY(%s::bigint[])
ORDER BY part_id, field_id, correction_id DESC NULLS LAST, status <> 'read', page_number
