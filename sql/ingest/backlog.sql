-- The jobs and pages not yet done, of one batch or of all.
SELECT count(*), coalesce(sum(jsonb_array_length(args -> 'pages')), 0)
FROM docdb_queue.procrastinate_jobs
WHERE %(batch)s::text IS NULL OR queue_name = %(batch)s
