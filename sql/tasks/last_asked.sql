-- The newest task that asked a verb with at least these arguments, and has not failed.
SELECT task_id, created_at, arguments, result
FROM docdb_store.tasks
WHERE verb = %s AND arguments @> %s AND status NOT IN ('failed', 'cancelled')
ORDER BY task_id DESC
LIMIT 1
