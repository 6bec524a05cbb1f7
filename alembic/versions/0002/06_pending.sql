-- The one record of what needs doing. Whatever makes a result out of date adds a row in its own
-- transaction, so a command that is killed afterwards loses nothing.
CREATE TABLE docdb_store.pending (
    document_id bigint NOT NULL REFERENCES docdb_store.documents ON DELETE CASCADE,
    pages integer[] NOT NULL,  -- by number
    steps text[] NOT NULL,  -- see docdb.jobs.pending
    field_ids bigint[],  -- null: all fields
    pages_a_job smallint NOT NULL DEFAULT 16,
    batch text,  -- of the command that waits for it, if one does
    priority integer,
    job_id bigint UNIQUE  -- null until it is queued
);
CREATE INDEX ON docdb_store.pending (document_id);
CREATE INDEX ON docdb_store.pending (batch);

ALTER TABLE docdb_store.documents
    ADD reader text NOT NULL DEFAULT 'tesseract',
    ADD was_finished boolean NOT NULL DEFAULT false;  -- then a failure to read it again hides nothing
UPDATE docdb_store.documents AS document
SET was_finished = true
WHERE status = 'done' OR EXISTS (SELECT FROM docdb_store.parts WHERE document_id = document.document_id);

-- The pages that an earlier release read, and that `reprocess` would read better.
ALTER TABLE docdb_store.pages ADD is_outdated boolean NOT NULL DEFAULT true;
ALTER TABLE docdb_store.pages ALTER is_outdated SET DEFAULT false;
CREATE INDEX ON docdb_store.pages (document_id) WHERE is_outdated;

-- Format 0001 kept its work in the jobs' arguments, and in `unsettled`.
INSERT INTO docdb_store.pending (document_id, pages, steps, pages_a_job, priority)
SELECT
    document_id,
    ARRAY(SELECT jsonb_array_elements_text(args -> 'pages')::integer),
    CASE
        WHEN args -> 'steps' ? 'values' THEN '{fields, part_fields}'
        ELSE ARRAY(SELECT jsonb_array_elements_text(args -> 'steps'))
    END,
    greatest(2, jsonb_array_length(args -> 'pages')),
    priority
FROM docdb_queue.procrastinate_jobs
JOIN docdb_store.documents ON document_id = (args ->> 'document_id')::bigint
WHERE documents.status <> 'failed';
DELETE FROM docdb_queue.procrastinate_jobs;
DROP INDEX IF EXISTS docdb_queue.procrastinate_jobs_int8_idx;

INSERT INTO docdb_store.pending (document_id, pages, steps)
SELECT document_id, array_agg(page_number), '{parts, fields, part_fields}'
FROM docdb_store.pages
WHERE document_id IN (SELECT document_id FROM docdb_store.unsettled)
GROUP BY document_id;

DROP TRIGGER IF EXISTS unsettle ON docdb_store.decisions;
DROP TRIGGER IF EXISTS unsettle ON docdb_store.template_examples;
DROP TRIGGER IF EXISTS unsettle ON docdb_store.templates;
DROP TRIGGER IF EXISTS unsettle ON docdb_store.fields;
DROP FUNCTION IF EXISTS docdb_store.unsettle_page, docdb_store.unsettle_template;
DROP TABLE docdb_store.unsettled;
ALTER TABLE docdb_store.readings DROP version;
