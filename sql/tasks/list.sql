-- Tasks, the newest first.
SELECT task_id, title, verb, person, status, step, done, total, result, error, created_at, ended_at
FROM docdb_store.tasks
WHERE %(task_id)s::bigint IS NULL OR task_id = %(task_id)s
ORDER BY task_id DESC
