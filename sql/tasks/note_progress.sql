-- Records how far a job's task has come.
UPDATE docdb_store.tasks SET step = %s, done = %s, total = %s WHERE job_id = %s AND ended_at IS NULL
