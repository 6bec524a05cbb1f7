-- Records a task's outcome, unless it has one. Its files, password and known values go, and so do
-- the oldest outcomes.
WITH ended AS (
    UPDATE docdb_store.tasks
    SET status = %(status)s, result = %(result)s, error = %(error)s, remarks = %(remarks)s,
        arguments = arguments - 'password' - 'known', ended_at = now()
    WHERE job_id = %(job_id)s AND ended_at IS NULL
    RETURNING task_id
), files AS (
    DELETE FROM docdb_store.task_files WHERE task_id IN (SELECT task_id FROM ended)
), oldest AS (
    DELETE FROM docdb_store.tasks
    WHERE task_id IN (
        SELECT task_id FROM docdb_store.tasks
        WHERE ended_at IS NOT NULL
        ORDER BY ended_at DESC
        OFFSET 50
    )
)
SELECT task_id FROM ended
