-- The numbers of the rows of a table, whose reading is stored on the given page.
SELECT DISTINCT row_number FROM docdb_store.cell_readings
WHERE first_page_id = %s AND field_id = %s
