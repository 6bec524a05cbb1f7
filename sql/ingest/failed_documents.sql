-- Those of the given documents that failed, with a path and their settings.
SELECT DISTINCT ON (document_id)
    document_id, sha256 IS NOT NULL, path, collection, language, use_ocr
FROM docdb_store.documents
LEFT JOIN docdb_store.document_files USING (document_id)
WHERE document_id = ANY(%s) AND status = 'failed'
ORDER BY document_id
