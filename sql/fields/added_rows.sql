-- Brings a table in line with its corrections. A row that a person has added has empty cells without
-- a place for as long as any of them is corrected, and the field's value is the number of rows.
WITH corrected AS (
    SELECT DISTINCT row_number FROM docdb_store.value_corrections
    WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s) AND row_number IS NOT NULL
), stored AS (
    SELECT row_number, bool_or(x0 IS NOT NULL) AS was_read FROM docdb_store.cell_readings
    WHERE (first_page_id, field_id) = (%(page_id)s, %(field_id)s)
    GROUP BY row_number
), wanted AS (
    SELECT row_number FROM stored WHERE was_read UNION TABLE corrected
), withdrawn AS (
    DELETE FROM docdb_store.cell_readings
    WHERE (first_page_id, field_id) = (%(page_id)s, %(field_id)s) AND row_number NOT IN (TABLE wanted)
), added AS (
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
), counted AS (
    SELECT count(*) AS now, (SELECT count(*) FROM stored) AS before FROM wanted
), confirmed AS (
    UPDATE docdb_store.value_corrections SET value = now
    FROM counted
    WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s) AND row_number IS NULL
        AND now <> before AND coalesce(value, '0') = before::text
)
UPDATE docdb_store.readings
SET value = CASE WHEN reason IS NULL THEN now END,
    guesses = CASE WHEN reason IS NOT NULL AND now > 0 THEN ARRAY[now] END
FROM counted
WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s) AND now <> before
