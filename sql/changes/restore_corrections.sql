-- Gives a field that was removed, and is back, the corrections that stood at its removal.
INSERT INTO docdb_store.value_corrections OVERRIDING SYSTEM VALUE
SELECT correction.*
FROM docdb_store.changes,
     jsonb_populate_record(NULL::docdb_store.value_corrections, saved) AS correction
WHERE kind = 'value' AND changes.field_id = %s AND undone_at IS NULL
ORDER BY change_id
