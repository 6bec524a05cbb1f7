-- Has the boxes wait for review that may be on a page of a document that was not identified.
INSERT INTO docdb_store.readings (page_id, document_id, field_id, confidence, reason)
SELECT page_id, document_id, field_id, 0, %(reason)s
FROM docdb_store.unidentified_fields
WHERE document_id = %(document_id)s
ON CONFLICT DO NOTHING
