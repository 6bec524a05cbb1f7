-- Marks some pages that saw older templates as up to date, and returns what decides whether they
-- must be looked at again. A page that a job holds is left: that job's ingest ends with this too.
WITH stale AS (
    SELECT page_id, version
    FROM docdb_store.identifications AS found
    WHERE version < %(version)s AND EXISTS (
        SELECT FROM docdb_store.documents
        WHERE document_id = found.document_id AND status = 'done'
    )
    LIMIT %(limit)s
    FOR NO KEY UPDATE SKIP LOCKED
)
UPDATE docdb_store.identifications AS found
SET version = %(version)s
FROM stale LEFT JOIN docdb_store.evidence USING (page_id)
WHERE found.page_id = stale.page_id
RETURNING
    found.page_id,
    stale.version,
    found.status,
    found.confidence,
    array_remove(found.twin_page_ids || found.candidate_page_id || found.runner_up_page_id, NULL),
    evidence.probes
