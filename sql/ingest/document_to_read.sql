-- How a document is to be read. No row if it has failed.
SELECT sha256, language, use_ocr, reader
FROM docdb_store.documents
WHERE document_id = %s AND status <> 'failed'
