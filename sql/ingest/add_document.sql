-- Adds a document, queued or failed. One that lacked its password starts again.
INSERT INTO docdb_store.documents (
    collection, name, sha256, page_count, status, error, language, use_ocr, reader, password,
    needs_password
)
VALUES (
    %(collection)s, %(name)s, %(sha256)s, %(page_count)s,
    CASE WHEN %(error)s::text IS NULL THEN 'queued' ELSE 'failed' END, %(error)s,
    %(language)s, %(use_ocr)s, %(reader)s, %(password)s, %(needs_password)s
)
ON CONFLICT (sha256, collection) DO UPDATE SET
    page_count = excluded.page_count,
    status = excluded.status,
    error = excluded.error,
    password = excluded.password,
    needs_password = excluded.needs_password
RETURNING document_id
