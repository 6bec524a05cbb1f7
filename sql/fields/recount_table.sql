-- Counts a table's rows as they are corrected, and says anew whether it waits for review. The text
-- of one that did not add up has the sums that its part states.
WITH cells AS (
    SELECT * FROM docdb_store.cell_entries
    WHERE (first_page_id, field_id) = (%(page_id)s, %(field_id)s)
), verdict AS (
    SELECT (SELECT count(DISTINCT row_number) FROM cells) AS count, CASE
        WHEN reason = %(no_table)s THEN reason
        WHEN text IS NOT NULL AND NOT EXISTS (
            SELECT FROM cells WHERE column_name = ANY(%(figures)s::text[]) GROUP BY column_name
            HAVING sum(value::numeric) = ANY(string_to_array(reading.text, ' ')::numeric[])
        ) THEN %(unbalanced)s
        WHEN EXISTS (SELECT FROM cells WHERE status = 'unreadable') THEN %(doubtful)s
    END AS reason
    FROM docdb_store.readings AS reading
    WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s)
), confirmed AS (
    UPDATE docdb_store.value_corrections SET value = count
    FROM verdict
    WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s) AND row_number IS NULL
        AND (value IS NOT NULL OR (verdict.reason = %(no_table)s AND count > 0))
        AND value IS DISTINCT FROM count::text
)
UPDATE docdb_store.readings
SET reason = verdict.reason,
    value = CASE WHEN verdict.reason IS NULL THEN count END,
    guesses = CASE WHEN verdict.reason IS NOT NULL AND count > 0 THEN ARRAY[count] END,
    confidence = CASE WHEN verdict.reason IS NOT NULL THEN 0 WHEN confidence = 0 THEN 1 ELSE confidence END,
    is_withheld = false
FROM verdict
WHERE (page_id, field_id) = (%(page_id)s, %(field_id)s)
