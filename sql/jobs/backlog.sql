-- The jobs and the pages of pending work, by batch. Work on a whole document that is left to its
-- last job does not count: that job may be of a batch that nobody is working on.
SELECT
    batch,
    count(job_id),
    coalesce(sum(cardinality(pages)) FILTER (WHERE steps && '{forms, layout, fields}'), 0)
FROM docdb_store.pending AS work
WHERE (%(batches)s::text[] IS NULL OR batch = ANY(%(batches)s)) AND (
    job_id IS NOT NULL OR steps && '{forms, layout, fields}' OR NOT EXISTS (
        SELECT FROM docdb_store.pending WHERE document_id = work.document_id AND job_id IS NOT NULL
    )
)
GROUP BY batch
