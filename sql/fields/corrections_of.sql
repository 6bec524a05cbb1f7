-- A field's corrections to a value, and whether each is in force.
SELECT correction_id, each.value, latest.page_id IS NOT NULL
FROM docdb_store.value_corrections AS each
LEFT JOIN docdb_store.latest_corrections AS latest USING (correction_id)
WHERE each.field_id = %s AND each.value IS NOT NULL AND each.row_number IS NULL
