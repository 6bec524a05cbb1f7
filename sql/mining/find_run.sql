-- The run with an id; without one, the newest of a collection, or of all.
SELECT run_id, collection, settings, advice, is_stale
FROM docdb_store.runs
WHERE coalesce(run_id = %(run)s, collection = %(collection)s, true)
ORDER BY run_id DESC
LIMIT 1
