-- What came in and was read on each of some days, up to the day of the last arrival.
WITH days AS (
    SELECT newest - back AS day
    FROM (SELECT max(ingested_at)::date AS newest FROM docdb_store.documents) AS last,
         generate_series(0, %(days)s::integer - 1) AS back
    WHERE newest IS NOT NULL
), arrived AS (
    SELECT ingested_at::date AS day, count(*) AS documents, sum(page_count) AS pages
    FROM docdb_store.documents
    WHERE ingested_at >= (SELECT min(day) FROM days) AND status = 'done'
    GROUP BY 1
)
SELECT day, coalesce(documents, 0) AS documents, coalesce(pages, 0) AS pages
FROM days LEFT JOIN arrived USING (day)
ORDER BY day
