-- The other documents of a collection that were found at a path.
SELECT document_id, page_count, modified_at
FROM docdb_store.document_files
JOIN docdb_store.documents USING (document_id)
WHERE path = %s AND collection = %s AND document_id <> %s
