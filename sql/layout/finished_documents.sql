-- The finished documents of one collection, or of all.
SELECT document_id FROM docdb_store.documents
WHERE status = 'done' AND collection = coalesce(%s, collection)
ORDER BY document_id
