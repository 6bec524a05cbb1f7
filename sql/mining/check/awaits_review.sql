-- Whether a field of a document or page holds something that could not be read.
SELECT true FROM docdb.field_values
WHERE document_id = %s AND page_id = coalesce(%s, page_id) AND field = %s AND status = 'unreadable'
LIMIT 1
