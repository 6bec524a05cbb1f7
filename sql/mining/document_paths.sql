-- The name and paths of each document of some collections. Null chooses all.
SELECT document_id, sha256, name || array_remove(array_agg(path), NULL)
FROM docdb_store.documents
LEFT JOIN docdb_store.document_files USING (document_id)
WHERE %(collections)s::text[] IS NULL OR collection = ANY (%(collections)s)
GROUP BY document_id
