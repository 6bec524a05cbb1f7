-- What people changed, and the people who have a link to the dashboard.

-- Triggers fill it: see sql/schema/70_changes.sql and the files after it. Only the document is a foreign key, since the
-- record of a removed template or field stays, and nothing of a deleted document may.
CREATE TABLE docdb_store.changes (
    change_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    made_at timestamptz NOT NULL DEFAULT now(),
    made_by text DEFAULT coalesce(nullif(current_setting('docdb.person', true), ''), session_user),
    action text DEFAULT nullif(current_setting('docdb.action', true), ''),  -- one click's changes share it
    kind text NOT NULL,
    document_id bigint REFERENCES docdb_store.documents ON DELETE CASCADE,
    page_id bigint,
    template_id bigint,
    field_id bigint,
    collection text,
    reference bigint,  -- the decision, correction, block, boundary, example, assertion, run or training
    subject text,
    before text,
    after text,
    saved jsonb,  -- what undoing needs
    undone_at timestamptz,
    undone_by text
);
-- A document's history, and a template's.
CREATE INDEX ON docdb_store.changes (document_id);
CREATE INDEX ON docdb_store.changes (template_id, change_id);
-- The changes that an undo concerns, and those that stand in its way.
CREATE INDEX ON docdb_store.changes (action);
CREATE INDEX ON docdb_store.changes (reference);
CREATE INDEX ON docdb_store.changes (field_id);
-- A step: the changes of one transaction, which are listed and undone together.
CREATE INDEX ON docdb_store.changes (made_at, change_id);

-- Rows that a change has deleted or overwritten: see sql/schema/71_kept_rows.sql.
CREATE TABLE docdb_store.kept_rows (
    kept_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    change_id bigint NOT NULL REFERENCES docdb_store.changes ON DELETE CASCADE,
    source text NOT NULL,  -- their table
    document_id bigint REFERENCES docdb_store.documents ON DELETE CASCADE,  -- if they are of one
    sha256 text,  -- of the file that a template's example came from
    rows json NOT NULL  -- an array
);
CREATE INDEX ON docdb_store.kept_rows (change_id);
CREATE INDEX ON docdb_store.kept_rows (document_id);

-- Format 0001 kept decisions and corrections, though not who made them, nor when a label was given.
INSERT INTO docdb_store.changes
    (made_at, made_by, kind, document_id, page_id, template_id, field_id, reference, subject, after, saved)
SELECT made_at, NULL, kind, document_id, page_id, template_id, field_id, reference, subject, after, saved
FROM (
    SELECT decided_at AS made_at, 'decision' AS kind, page_id, template_id, NULL::bigint AS field_id,
           decision_id AS reference, NULL AS subject, coalesce(name, 'not a form') AS after,
           NULL::jsonb AS saved
    FROM docdb_store.decisions
    LEFT JOIN docdb_store.template_pages USING (template_page_id)
    LEFT JOIN docdb_store.templates USING (template_id)
    UNION ALL
    SELECT corrected_at, 'value', page_id, template_id, field_id, correction_id, name, value,
           to_jsonb(correction)
    FROM docdb_store.value_corrections AS correction JOIN docdb_store.fields USING (field_id)
    UNION ALL
    SELECT now(), 'label', page_id, NULL, NULL, block_id, NULL, label, NULL
    FROM docdb_store.blocks WHERE label_source = 'person'
) AS earlier
JOIN docdb_store.pages USING (page_id)
ORDER BY made_at, reference;

CREATE TABLE docdb_store.users (
    name text PRIMARY KEY,
    token_hash bytea NOT NULL UNIQUE,  -- SHA-256, so that a backup opens no dashboard
    is_read_only boolean NOT NULL,
    added_at timestamptz NOT NULL DEFAULT now()
);
