-- Stores the cells of a field of rows, whose reading is stored on the given page.
INSERT INTO docdb_store.cell_readings (
    first_page_id, field_id, document_id, row_number, column_name, column_number, page_id,
    confidence, x0, y0, x1, y1, value, text, reason, guesses
)
SELECT
    reading.page_id, field_id, document_id, row_number, column_name, column_number, cell.page_id,
    cell.confidence, box[1], box[2], box[3], box[4],
    cell.value, cell.text, cell.reason, nullif(cell.guesses, '{}')
FROM docdb_store.readings AS reading, jsonb_to_recordset(%(cells)s) AS cell (
    row_number integer, column_name text, column_number smallint, page_id bigint,
    confidence real, box real[], value text, text text, reason text, guesses text[]
)
WHERE reading.page_id = %(page_id)s AND field_id = %(field_id)s
