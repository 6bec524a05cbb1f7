-- Removes the work that is only to split these documents.
DELETE FROM docdb_store.pending
WHERE document_id = ANY(%s::bigint[]) AND job_id IS NULL AND steps = '{parts}'
