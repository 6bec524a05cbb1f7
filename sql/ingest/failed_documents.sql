-- Those of the given documents that have an error, with a path and their settings.
SELECT DISTINCT ON (document_id)
    document_id, sha256 IS NOT NULL, name, path, collection, language, use_ocr, reader
FROM docdb_store.documents
LEFT JOIN docdb_store.document_files USING (document_id)
WHERE document_id = ANY(%s) AND error IS NOT NULL
ORDER BY document_id
