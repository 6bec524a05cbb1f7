-- The cells of one reading of a field of rows.
SELECT * FROM docdb_store.cell_entries
WHERE first_page_id = %s AND field_id = %s
ORDER BY row_number, column_number
