-- Takes paths from the documents whose successors are finished, and lists those left with none.
WITH dropped AS (
    DELETE FROM docdb_store.document_files AS file
    USING docdb_store.documents AS successor
    WHERE successor.document_id = file.superseded_by AND successor.status = 'done'
    RETURNING file.document_id, file.path
)
SELECT document_id
FROM dropped
GROUP BY document_id
HAVING count(*) = (
    -- This sees the rows as they were before the DELETE.
    SELECT count(*) FROM docdb_store.document_files WHERE document_id = dropped.document_id
)
