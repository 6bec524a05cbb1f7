-- Removes the documents' work that is not queued, and returns it merged and cut into ranges, a
-- row a job. Work on a whole document is left to its last job, if it has any.
WITH taken AS (
    DELETE FROM docdb_store.pending AS work
    WHERE document_id = ANY(%(document_ids)s) AND job_id IS NULL AND (
        steps && '{forms, layout, fields}' OR NOT EXISTS (
            SELECT FROM docdb_store.pending
            WHERE document_id = work.document_id AND job_id IS NOT NULL
        )
    )
    RETURNING *
), merged AS (
    SELECT
        document_id,
        steps,
        array_remove(array_agg(DISTINCT page ORDER BY page), NULL) AS pages,
        CASE WHEN every(field_ids IS NOT NULL) THEN array_agg(DISTINCT field_id) END AS field_ids,
        CASE WHEN steps && '{forms, layout, fields}' THEN min(pages_a_job) ELSE 30000 END AS size,
        coalesce(min(batch), %(batch)s) AS batch,
        coalesce(max(priority), %(priority)s) AS priority
    FROM taken
    LEFT JOIN unnest(pages) AS page ON true
    LEFT JOIN unnest(field_ids) AS field_id ON true
    GROUP BY document_id, steps
)
SELECT document_id, pages[start:start + size - 1] AS pages, steps, field_ids, batch, priority
FROM merged, generate_series(1, greatest(1, cardinality(pages)), size) AS start
ORDER BY document_id, steps, start
