-- Long verbs that the dashboard has queued. The last few are kept with their outcomes.
CREATE TABLE docdb_store.tasks (
    task_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    title text NOT NULL,
    verb text NOT NULL,
    arguments jsonb NOT NULL,  -- without what is secret, once it has ended
    person text,
    status text NOT NULL DEFAULT 'waiting'
        CHECK (status IN ('waiting', 'running', 'done', 'failed', 'cancelled')),
    step text,
    done bigint,
    total bigint,
    result json,
    error text,
    remarks jsonb NOT NULL DEFAULT '[]',  -- what its verb logged: [[level, text], ...]
    job_id bigint,
    created_at timestamptz NOT NULL DEFAULT now(),
    ended_at timestamptz,
    CHECK ((ended_at IS NULL) = (status IN ('waiting', 'running')))
);

-- The files that were dropped for a task, in chunks, until it ends.
CREATE TABLE docdb_store.task_files (
    task_id bigint REFERENCES docdb_store.tasks ON DELETE CASCADE,
    number integer,
    position integer,
    name text NOT NULL,
    bytes bytea NOT NULL,
    PRIMARY KEY (task_id, number, position)
);
ALTER TABLE docdb_store.task_files ALTER bytes SET STORAGE EXTERNAL;
