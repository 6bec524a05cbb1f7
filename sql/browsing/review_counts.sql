-- How many pages wait for review, by their status, and how many values. Without templates every page
-- is unknown, and none is said to wait.
SELECT count(*) FILTER (WHERE status = 'ambiguous') AS ambiguous,
       count(*) FILTER (WHERE status = 'unknown' AND EXISTS (SELECT FROM docdb_store.templates)) AS unknown,
       (SELECT count(*) FROM docdb_store.unread_values
        WHERE %(collection)s::text IS NULL OR collection = %(collection)s) AS "values"
FROM docdb_store.review_queue
WHERE %(collection)s::text IS NULL OR collection = %(collection)s
