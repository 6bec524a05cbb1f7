-- A document's status. The lock lets others add its pages, and keeps them from finishing it.
SELECT status FROM docdb_store.documents WHERE document_id = %s FOR NO KEY UPDATE
