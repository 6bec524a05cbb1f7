-- The last of procrastinate's own migrations that the queue's schema includes: see env.py.
CREATE TABLE docdb_store.queue_schema (migration text NOT NULL);
INSERT INTO docdb_store.queue_schema VALUES ('03.04.00_50_post_add_retry_failed_job_procedure.sql');
