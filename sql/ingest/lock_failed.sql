-- The password of a document that has an error.
SELECT password FROM docdb_store.documents
WHERE document_id = %s AND error IS NOT NULL
FOR NO KEY UPDATE
