-- Records work with its jobs.
INSERT INTO docdb_store.pending (document_id, pages, steps, field_ids, batch, priority, job_id)
SELECT document_id, pages, steps, field_ids, batch, priority, job_id
FROM jsonb_populate_recordset(NULL::docdb_store.pending, %s)
