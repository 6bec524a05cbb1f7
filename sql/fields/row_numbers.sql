-- The numbers of the rows of a table, and whether nobody has removed each.
SELECT DISTINCT row_number, entry.page_id IS NOT NULL
FROM docdb_store.cell_readings
LEFT JOIN docdb_store.cell_entries AS entry USING (first_page_id, field_id, row_number, column_name)
WHERE first_page_id = %s AND field_id = %s
