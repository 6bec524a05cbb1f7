-- How many pages wait for review, by their status, and how many values.
SELECT count(*) FILTER (WHERE status = 'ambiguous') AS ambiguous,
       count(*) FILTER (WHERE status = 'unknown') AS unknown,
       (SELECT count(*) FROM docdb_store.unread_values
        WHERE %(collection)s::text IS NULL OR collection = %(collection)s) AS "values"
FROM docdb_store.review_queue
WHERE %(collection)s::text IS NULL OR collection = %(collection)s
