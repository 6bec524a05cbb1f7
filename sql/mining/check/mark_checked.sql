-- Records that some documents were checked, in place of all that was found in them before.
WITH earlier AS (DELETE FROM docdb_store.violations WHERE document_id = ANY (%(documents)s))
INSERT INTO docdb_store.checks (document_id, run_id)
SELECT unnest(%(documents)s::bigint[]), %(run)s
ON CONFLICT (document_id) DO UPDATE SET run_id = excluded.run_id, checked_at = now()
