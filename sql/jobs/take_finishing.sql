-- Removes a document's work that is not queued, unless it needs pages identified or segmented.
DELETE FROM docdb_store.pending
WHERE document_id = %s AND job_id IS NULL AND NOT steps && '{forms, layout}'
RETURNING document_id, pages, steps, field_ids
