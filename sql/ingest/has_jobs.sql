-- A row if the document has jobs left.
SELECT true
FROM docdb_queue.procrastinate_jobs
WHERE (args ->> 'document_id')::bigint = %s
LIMIT 1
