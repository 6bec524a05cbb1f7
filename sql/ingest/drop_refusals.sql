-- Forgets that the file at a path was refused unread, now that it is tried again.
DELETE FROM docdb_store.documents AS document
USING docdb_store.document_files AS file
WHERE file.document_id = document.document_id
    AND file.path = %s
    AND document.collection = %s
    AND document.sha256 IS NULL
