-- Documents and pages by collection and status. Each failure has a row of its own, with its cause.
SELECT
    collection,
    status,
    count(*) AS documents,
    coalesce(sum(page_count), 0) AS pages,
    CASE WHEN error IS NOT NULL THEN document_id END AS document_id,
    CASE WHEN error IS NOT NULL THEN name END AS name,
    error
FROM docdb_store.documents
WHERE %(collection)s::text IS NULL OR collection = %(collection)s
GROUP BY 1, 2, 5, 6, 7
ORDER BY collection, array_position('{done, running, queued, failed}', status), 5 NULLS FIRST
