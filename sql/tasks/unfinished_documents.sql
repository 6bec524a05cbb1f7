-- The new documents that a batch has not finished.
SELECT DISTINCT document_id
FROM docdb_store.pending
JOIN docdb_store.documents USING (document_id)
WHERE batch = %s AND NOT was_finished
