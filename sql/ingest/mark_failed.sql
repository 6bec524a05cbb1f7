-- Records why a job failed. A finished document that could not be read again stays finished.
UPDATE docdb_store.documents
SET status = CASE status WHEN 'done' THEN 'done' ELSE 'failed' END, error = %s
WHERE document_id = %s
RETURNING name
