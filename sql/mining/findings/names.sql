-- The names of some documents.
SELECT document_id, name FROM docdb_store.documents WHERE document_id = ANY (%s)
