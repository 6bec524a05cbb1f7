-- Records work that is not queued yet.
INSERT INTO docdb_store.pending (document_id, pages, steps, field_ids, pages_a_job, batch, priority)
VALUES (
    %(document_id)s, %(pages)s, %(steps)s, %(field_ids)s, %(pages_a_job)s, %(batch)s, %(priority)s
)
