-- Documents and pages by collection and status. Whatever needs a person has a row of its own: each
-- failure, each document with print that is unread, and each folder that cannot be read.
WITH noted AS (
    SELECT
        collection, status, page_count, document_id, name, is_outdated AS is_due,
        coalesce(error, 'Print is left unread on ' || unread.pages || '.') AS error
    FROM docdb_store.documents
    LEFT JOIN (
        SELECT
            document_id,
            CASE count(*) WHEN 1 THEN 'page ' || min(page_number) ELSE count(*) || ' pages' END AS pages
        FROM docdb_store.pages
        WHERE unread_share > 0
        GROUP BY document_id
    ) AS unread USING (document_id)
    LEFT JOIN (
        SELECT DISTINCT document_id, is_outdated FROM docdb_store.pages WHERE is_outdated
    ) AS outdated USING (document_id)
    WHERE %(collection)s::text IS NULL OR collection = %(collection)s
), listed AS (
    SELECT
        collection,
        status,
        count(*) AS documents,
        coalesce(sum(page_count), 0) AS pages,
        CASE WHEN error IS NOT NULL THEN document_id END AS document_id,
        CASE WHEN error IS NOT NULL THEN name END AS name,
        error,
        count(*) FILTER (WHERE is_due AND status = 'done') AS due_for_reprocess
    FROM noted
    GROUP BY 1, 2, 5, 6, 7
    UNION ALL
    SELECT NULL, 'failed', 0, 0, NULL, place, cause, 0
    FROM docdb_store.unreadable_places
    WHERE %(collection)s::text IS NULL
)
SELECT *
FROM listed
ORDER BY
    collection, array_position('{done, running, queued, failed}', status), document_id NULLS FIRST, name
