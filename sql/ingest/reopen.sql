-- Takes back a document's error, now that it opens.
UPDATE docdb_store.documents
SET status = CASE status WHEN 'failed' THEN 'queued' ELSE status END,
    error = NULL, needs_password = false, page_count = %s, password = %s
WHERE document_id = %s
