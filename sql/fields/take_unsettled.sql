-- Takes the marks off some documents, and locks those that are finished. One that is not will
-- be brought up to date when it is.
WITH taken AS (
    DELETE FROM docdb_store.unsettled
    WHERE document_id IN (SELECT document_id FROM docdb_store.unsettled ORDER BY 1 LIMIT %s)
    RETURNING document_id
)
SELECT document_id, status = 'done' AND error IS NULL
FROM docdb_store.documents
WHERE document_id IN (SELECT document_id FROM taken)
ORDER BY document_id
FOR NO KEY UPDATE
