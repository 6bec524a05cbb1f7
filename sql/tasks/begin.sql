-- Starts a job's task. One that is running has lost its worker, and starts again.
UPDATE docdb_store.tasks
SET status = 'running'
WHERE job_id = %s AND ended_at IS NULL
RETURNING task_id, verb, arguments, person
