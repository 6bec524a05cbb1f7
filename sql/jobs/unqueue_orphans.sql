-- Has work queued again whose job has ended without doing it, as one cancelled by hand has.
UPDATE docdb_store.pending
SET job_id = NULL
WHERE ctid IN (
    SELECT ctid
    FROM docdb_store.pending
    WHERE job_id IS NOT NULL AND NOT EXISTS (
        SELECT FROM docdb_queue.procrastinate_jobs WHERE id = job_id AND status IN ('todo', 'doing')
    )
    FOR UPDATE SKIP LOCKED
)
