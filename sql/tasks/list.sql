-- Tasks, the newest first. A result can be large, and comes only with a task that is asked for.
SELECT
    task_id, title, verb, person, status, step, done, total,
    CASE WHEN task_id = %(task_id)s THEN result END AS result,
    error, created_at, ended_at, remarks
FROM docdb_store.tasks
WHERE %(task_id)s::bigint IS NULL OR task_id = %(task_id)s
ORDER BY task_id DESC
