-- A run or else the newest, and whether its collections have gained a document or a change since.
SELECT run.*, EXISTS (
    SELECT FROM docdb_store.documents
    WHERE ingested_at > run.started_at AND collection = ANY (run.collections) AND status = 'done'
) OR EXISTS (
    SELECT FROM docdb_store.changes
    WHERE (made_at > run.started_at) <> coalesce(undone_at > run.started_at, false) AND (
        document_id IN (SELECT document_id FROM docdb_store.run_documents WHERE run_id = run.run_id)
        OR kind = 'labels_trained' AND collection = ANY (run.collections)
    )
) AS have_changed
FROM docdb.runs AS run
WHERE run_id = coalesce(%(run)s, (SELECT max(run_id) FROM docdb_store.runs))
