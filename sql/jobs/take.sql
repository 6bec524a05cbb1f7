-- Removes a job's work. A second run of the job waits here for the first, and then finds none.
-- The document is locked first, as `delete` does, which so waits for the job.
DELETE FROM docdb_store.pending
WHERE job_id = %s AND EXISTS (
    SELECT FROM docdb_store.documents WHERE document_id = pending.document_id FOR KEY SHARE
)
RETURNING document_id, pages, steps, field_ids
