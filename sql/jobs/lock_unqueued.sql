-- Locks the next documents that have work which is not queued, and says which are to be split
-- now. One that a job is finishing is passed over: that job takes the work.
SELECT document_id, status = 'done' AND EXISTS (
    SELECT FROM docdb_store.pending
    WHERE document_id = document.document_id AND job_id IS NULL AND 'parts' = ANY(steps)
)
FROM docdb_store.documents AS document
WHERE document_id IN (
    SELECT DISTINCT document_id
    FROM docdb_store.pending
    WHERE job_id IS NULL AND document_id > %s
)
ORDER BY document_id
LIMIT %s
FOR NO KEY UPDATE SKIP LOCKED
