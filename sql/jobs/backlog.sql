-- The jobs and the pages of pending work, by batch.
SELECT
    batch,
    count(job_id),
    coalesce(sum(cardinality(pages)) FILTER (WHERE steps && '{forms, layout, fields}'), 0)
FROM docdb_store.pending
WHERE %(batches)s::text[] IS NULL OR batch = ANY(%(batches)s)
GROUP BY batch
