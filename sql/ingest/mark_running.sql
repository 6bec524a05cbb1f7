-- Shows that work on a queued document has begun, unless a job is just now storing it.
UPDATE docdb_store.documents
SET status = 'running'
WHERE document_id = (
    SELECT document_id
    FROM docdb_store.documents
    WHERE document_id = %s AND status = 'queued'
    FOR NO KEY UPDATE SKIP LOCKED
)
