-- Triggers record each change that a person makes, in the transaction that makes it, whichever
-- interface it came through. Three session settings steer them:
--   docdb.person     who is at work
--   docdb.automatic  'on' while docdb writes such rows of its own accord
--   docdb.undoing    the change that is being undone: it is marked, and nothing is recorded

CREATE OR REPLACE FUNCTION docdb_store.mark_undone(change_ids bigint[]) RETURNS void
LANGUAGE sql AS $$
    UPDATE docdb_store.changes
    SET undone_at = now(),
        undone_by = coalesce(nullif(current_setting('docdb.person', true), ''), session_user)
    WHERE change_id = ANY (change_ids) AND undone_at IS NULL
$$;

-- Returns the change's id, or null if it is not recorded.
CREATE OR REPLACE FUNCTION docdb_store.record_change(
    kind text, subject text, before text, after text,
    page_id bigint = NULL, template_id bigint = NULL, field_id bigint = NULL,
    reference bigint = NULL, saved jsonb = NULL, collection text = NULL
) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
    undoing bigint := nullif(current_setting('docdb.undoing', true), '');
    recorded bigint;
BEGIN
    IF undoing IS NOT NULL THEN
        PERFORM docdb_store.mark_undone(ARRAY[undoing]);
    ELSIF current_setting('docdb.automatic', true) IS DISTINCT FROM 'on' THEN
        INSERT INTO docdb_store.changes (
            kind, subject, before, after, document_id, page_id, template_id, field_id, reference, saved,
            collection
        )
        VALUES (
            kind, subject, before, after,
            (SELECT page.document_id FROM docdb_store.pages AS page WHERE page.page_id = record_change.page_id),
            page_id, template_id, field_id, reference, saved, collection
        )
        RETURNING change_id INTO recorded;
    END IF;
    RETURN recorded;
END $$;

-- Whether there is still what it takes to undo a change.
CREATE OR REPLACE FUNCTION docdb_store.is_reversible(change docdb_store.changes) RETURNS boolean
LANGUAGE sql STABLE AS $$
    SELECT change.kind NOT IN (
        'documents_deleted', 'template_removed', 'run_removed', 'property_changed', 'property_removed'
    ) OR EXISTS (SELECT FROM docdb_store.kept_rows WHERE change_id = change.change_id)
$$;

CREATE OR REPLACE VIEW docdb.changes AS
SELECT change_id, made_at, made_by, kind, document_id, before, after, undone_at,
       undone_by, subject, page_id, template_id, collection
FROM docdb_store.changes;

COMMENT ON VIEW docdb.changes IS 'What people changed, through any interface. A deleted document takes its changes with it.';
COMMENT ON COLUMN docdb.changes.change_id IS 'The change, as `docdb undo` takes it.';
COMMENT ON COLUMN docdb.changes.made_at IS 'When it was made.';
COMMENT ON COLUMN docdb.changes.made_by IS 'The user of the dashboard, or of the operating system. Null for what 0.1.0 stored.';
COMMENT ON COLUMN docdb.changes.kind IS 'decision, value, label, boundary; template_added, template_renamed, template_removed, example_added; field_added, field_changed, field_removed; assertion_added, assertion_removed; run_renamed, run_pinned, run_removed; property_changed, property_removed; labels_trained or documents_deleted.';
COMMENT ON COLUMN docdb.changes.document_id IS 'The document. Null if it concerns none, or many.';
COMMENT ON COLUMN docdb.changes.before IS 'The answer, value, label, name or definition before it. Null if there was none.';
COMMENT ON COLUMN docdb.changes.after IS 'The same after it.';
COMMENT ON COLUMN docdb.changes.undone_at IS 'When it was undone. Null while it stands.';
COMMENT ON COLUMN docdb.changes.undone_by IS 'Who undid it.';
COMMENT ON COLUMN docdb.changes.subject IS 'The name that its field, template, run, property or collection had then.';
COMMENT ON COLUMN docdb.changes.page_id IS 'The page, if it concerns one.';
COMMENT ON COLUMN docdb.changes.template_id IS 'The template, if it concerns one.';
COMMENT ON COLUMN docdb.changes.collection IS 'The collection, if it concerns one as a whole.';
