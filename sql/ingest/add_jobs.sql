-- Queues a job for each element of a JSON array, given a batch's name and priority.
SELECT docdb_queue.procrastinate_defer_jobs_v1(array_agg(
    (%s, 'read_pages', %s, NULL, NULL, args, NULL)::docdb_queue.procrastinate_job_to_defer_v1
))
FROM jsonb_array_elements(%s::jsonb) AS args
