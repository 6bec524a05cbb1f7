-- The tasks that have not ended, and have no job that would end them.
SELECT task_id, verb
FROM docdb_store.tasks
WHERE ended_at IS NULL AND NOT EXISTS (
    SELECT FROM docdb_queue.procrastinate_jobs WHERE id = job_id AND status IN ('todo', 'doing')
)
FOR UPDATE SKIP LOCKED
