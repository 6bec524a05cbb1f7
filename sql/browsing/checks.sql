-- How many finished documents were checked, by any run or by one, and how many were not.
SELECT count(checked_at) AS checked, count(*) - count(checked_at) AS unchecked, max(checked_at) AS latest
FROM docdb_store.documents AS d
LEFT JOIN docdb_store.checks AS c
    ON c.document_id = d.document_id AND (%(run)s::bigint IS NULL OR run_id = %(run)s)
WHERE status = 'done'
  AND (%(document_id)s::bigint IS NULL OR d.document_id = %(document_id)s)
  AND (%(collection)s::text IS NULL OR collection = %(collection)s)
