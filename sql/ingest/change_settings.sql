-- Gives finished documents the settings under which they are to be read again.
UPDATE docdb_store.documents AS document
SET language = coalesce(%(language)s, language),
    reader = coalesce(%(reader)s, reader),
    use_ocr = CASE WHEN %(reads_text)s THEN %(use_ocr)s ELSE use_ocr END,
    error = NULL
WHERE document_id = ANY(%(ids)s) AND status = 'done'
RETURNING document_id, page_count, EXISTS (
    SELECT FROM docdb_store.pages
    WHERE document_id = document.document_id AND text_source IS DISTINCT FROM 'pdf'
)
