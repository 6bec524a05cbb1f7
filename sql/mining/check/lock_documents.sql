-- Those of some documents that still exist. They cannot go before the transaction ends.
SELECT document_id FROM docdb_store.documents WHERE document_id = ANY (%s)
ORDER BY document_id FOR KEY SHARE
