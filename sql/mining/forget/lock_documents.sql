-- In the order of their ids, as other deletions take them.
SELECT FROM docdb_store.documents WHERE document_id = ANY (%(documents)s) ORDER BY document_id FOR UPDATE
