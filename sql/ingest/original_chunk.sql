-- One chunk of a document's original bytes.
SELECT bytes
FROM docdb_store.documents
JOIN docdb_store.originals USING (sha256)
WHERE document_id = %s AND position = %s
