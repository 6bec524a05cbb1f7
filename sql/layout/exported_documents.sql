-- The names of some documents, and the paths of the files that they came from.
SELECT document_id, name,
       ARRAY(SELECT path FROM docdb_store.document_files WHERE document_id = d.document_id) AS paths
FROM docdb_store.documents AS d
WHERE document_id = ANY (%s)
ORDER BY document_id
