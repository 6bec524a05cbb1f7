-- Gives a row that a person has added empty cells without a place, for as long as any is corrected.
WITH corrected AS (
    SELECT DISTINCT row_number FROM docdb_store.value_corrections
    WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s) AND row_number IS NOT NULL
), withdrawn AS (
    DELETE FROM docdb_store.cell_readings
    WHERE (first_page_id, field_id) = (%(page_id)s, %(field_id)s) AND row_number NOT IN (
        SELECT row_number FROM docdb_store.cell_readings
        WHERE (first_page_id, field_id) = (%(page_id)s, %(field_id)s) AND x0 IS NOT NULL
        UNION TABLE corrected
    )
)
INSERT INTO docdb_store.cell_readings (
    first_page_id, field_id, row_number, column_name, column_number, page_id, document_id, confidence
)
SELECT page_id, field_id, row_number, each.value ->> 0, each.number, page_id, document_id, 1
FROM docdb_store.readings
JOIN docdb_store.fields USING (field_id),
    jsonb_array_elements(columns) WITH ORDINALITY AS each (value, number),
    corrected
WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s)
ON CONFLICT DO NOTHING
