-- Removes the documents' jobs that nobody is doing. Waiting for the others could take minutes.
DELETE FROM docdb_queue.procrastinate_jobs
WHERE id IN (
    SELECT id
    FROM docdb_queue.procrastinate_jobs
    WHERE (args ->> 'document_id')::bigint = ANY(%s)
    FOR UPDATE SKIP LOCKED
)
