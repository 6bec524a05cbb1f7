-- How many documents are clean, have violations, or were not checked
SELECT collection, status, count(*) AS documents, max(checked_at) AS last_checked
FROM checks
GROUP BY collection, status
ORDER BY collection, status
