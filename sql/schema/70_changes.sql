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

CREATE OR REPLACE FUNCTION docdb_store.record_change(
    kind text, subject text, before text, after text,
    page_id bigint = NULL, template_id bigint = NULL, field_id bigint = NULL,
    reference bigint = NULL, saved jsonb = NULL
) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    undoing bigint := nullif(current_setting('docdb.undoing', true), '');
BEGIN
    IF undoing IS NOT NULL THEN
        PERFORM docdb_store.mark_undone(ARRAY[undoing]);
    ELSIF current_setting('docdb.automatic', true) IS DISTINCT FROM 'on' THEN
        INSERT INTO docdb_store.changes
            (kind, subject, before, after, document_id, page_id, template_id, field_id, reference, saved)
        VALUES (
            kind, subject, before, after,
            (SELECT page.document_id FROM docdb_store.pages AS page WHERE page.page_id = record_change.page_id),
            page_id, template_id, field_id, reference, saved
        );
    END IF;
END $$;

-- A row that stood for a change is gone. The arguments are the kind, and the column with its id.
CREATE OR REPLACE FUNCTION docdb_store.record_withdrawal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.mark_undone(ARRAY(
        SELECT change_id FROM docdb_store.changes
        WHERE kind = TG_ARGV[0]
          AND reference IN (SELECT (to_jsonb(gone) ->> TG_ARGV[1])::bigint FROM gone)
          AND (kind <> 'decision' OR page_id IN (SELECT page_id FROM gone))
          -- Corrections that went with their field come back with it.
          AND (field_id IS NULL OR field_id IN (SELECT field_id FROM docdb_store.fields))
    ));
    RETURN NULL;
END $$;

-- Which template a page is.

CREATE OR REPLACE FUNCTION docdb_store.record_decision() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    chosen record;
    earlier record;
BEGIN
    SELECT template_id, name INTO chosen
    FROM docdb_store.template_pages JOIN docdb_store.templates USING (template_id)
    WHERE template_page_id = NEW.template_page_id;
    -- The page's earlier decision is no longer current, so `answers` does not show it.
    SELECT template_id, answer INTO earlier FROM (
        SELECT decision_id, template_id, coalesce(name, 'not a form') AS answer
        FROM docdb_store.decisions
        LEFT JOIN docdb_store.template_pages USING (template_page_id)
        LEFT JOIN docdb_store.templates USING (template_id)
        WHERE page_id = NEW.page_id
        UNION ALL
        SELECT 0, CASE WHEN status = 'accepted' THEN template_id END,
               CASE WHEN status = 'accepted' THEN name ELSE status END
        FROM docdb_store.answers LEFT JOIN docdb_store.templates USING (template_id)
        WHERE page_id = NEW.page_id
    ) AS answers ORDER BY decision_id DESC LIMIT 1;
    PERFORM docdb_store.record_change(
        'decision', NULL, earlier.answer, coalesce(chosen.name, 'not a form'),
        NEW.page_id, coalesce(chosen.template_id, earlier.template_id), reference => NEW.decision_id
    );
    RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER record_change BEFORE INSERT ON docdb_store.decisions
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_decision();

CREATE OR REPLACE TRIGGER record_withdrawal AFTER DELETE ON docdb_store.decisions
REFERENCING OLD TABLE AS gone
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_withdrawal('decision', 'decision_id');

-- What a field holds.

CREATE OR REPLACE FUNCTION docdb_store.record_value() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.record_change(
        'value', concat_ws(', ', name, 'row ' || NEW.row_number, NEW.column_name),
        CASE WHEN NEW.row_number IS NULL THEN (
            SELECT value FROM docdb_store.entries WHERE (page_id, field_id) = (NEW.page_id, NEW.field_id)
        ) ELSE (
            SELECT value FROM docdb_store.cell_entries
            WHERE (first_page_id, field_id, row_number, column_name)
                = (NEW.page_id, NEW.field_id, NEW.row_number, NEW.column_name)
        ) END,
        NEW.value, NEW.page_id, template_id, field_id, NEW.correction_id, to_jsonb(NEW)
    )
    FROM docdb_store.fields WHERE field_id = NEW.field_id;
    RETURN NEW;
END $$;

CREATE OR REPLACE TRIGGER record_change BEFORE INSERT ON docdb_store.value_corrections
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_value();

CREATE OR REPLACE TRIGGER record_withdrawal AFTER DELETE ON docdb_store.value_corrections
REFERENCING OLD TABLE AS gone
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_withdrawal('value', 'correction_id');

-- A block's label. `saved` is the label that a person had given it before, if one had.

CREATE OR REPLACE FUNCTION docdb_store.record_label() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.record_change(
        'label', NULL, OLD.label, CASE WHEN NEW.label_source = 'person' THEN NEW.label END,
        NEW.page_id, reference => NEW.block_id,
        saved => CASE WHEN OLD.label_source = 'person' THEN to_jsonb(OLD.label) END
    );
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER UPDATE OF label, label_source ON docdb_store.blocks
FOR EACH ROW WHEN (
    'person' IN (OLD.label_source, NEW.label_source)
    AND (OLD.label, OLD.label_source) <> (NEW.label, NEW.label_source)
) EXECUTE FUNCTION docdb_store.record_label();

-- Where parts begin.

CREATE OR REPLACE FUNCTION docdb_store.record_boundary() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.record_change(
        'boundary', NULL,
        CASE WHEN NEW.page_id IN (SELECT part_id FROM docdb_store.parts) THEN 'split' ELSE 'joined' END,
        CASE WHEN NEW.starts_part THEN 'split' ELSE 'joined' END,
        NEW.page_id, reference => NEW.boundary_id
    );
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT ON docdb_store.boundaries
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_boundary();

CREATE OR REPLACE TRIGGER record_withdrawal AFTER DELETE ON docdb_store.boundaries
REFERENCING OLD TABLE AS gone
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_withdrawal('boundary', 'boundary_id');

-- Templates.

CREATE OR REPLACE FUNCTION docdb_store.record_template() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.record_change(
        CASE TG_OP WHEN 'INSERT' THEN 'template_added' WHEN 'UPDATE' THEN 'template_renamed'
                   ELSE 'template_removed' END,
        coalesce(NEW.name, OLD.name), OLD.name, NEW.name,
        template_id => coalesce(NEW.template_id, OLD.template_id)
    )
    WHERE NEW.name IS DISTINCT FROM OLD.name;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR UPDATE OF name OR DELETE ON docdb_store.templates
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_template();

-- A template's first examples are part of its making. A later one's name is left out, since it may
-- be that of a document which is deleted.
CREATE OR REPLACE FUNCTION docdb_store.record_example() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        PERFORM docdb_store.record_change(
            'example_added', name, NULL, NULL, template_id => template_id, reference => NEW.example_id
        )
        FROM docdb_store.templates WHERE template_id = NEW.template_id AND created_at <> now();
    ELSE
        PERFORM docdb_store.mark_undone(array_agg(change_id))
        FROM docdb_store.changes WHERE kind = 'example_added' AND reference = OLD.example_id;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR DELETE ON docdb_store.template_examples
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_example();

-- Fields. `saved` is the definition as it was.

CREATE OR REPLACE FUNCTION docdb_store.field_in_words(field docdb_store.fields) RETURNS text
LANGUAGE sql STABLE STRICT AS $$
    SELECT field.name || ': ' || concat_ws(
        ', ', field.kind, field.notation,
        (SELECT 'box ' || string_agg(round(edge::numeric, 3)::text, ' ') FROM unnest(field.box) AS edge),
        field.side || ' of “' || replace(field.beside, E'\n', '” or “') || '”',
        'under “' || field.under || '”', 'matching ' || field.pattern,
        (SELECT string_agg(each ->> 0, ', ') FROM jsonb_array_elements(field.columns) AS each),
        'learnt in ' || field.collection
    )
$$;

CREATE OR REPLACE FUNCTION docdb_store.record_field() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    field docdb_store.fields := coalesce(NEW, OLD);
BEGIN
    PERFORM docdb_store.record_change(
        CASE TG_OP WHEN 'INSERT' THEN 'field_added' WHEN 'UPDATE' THEN 'field_changed'
                   ELSE 'field_removed' END,
        field.name, docdb_store.field_in_words(OLD), docdb_store.field_in_words(NEW),
        template_id => field.template_id, field_id => field.field_id, saved => to_jsonb(OLD)
    )
    -- The fields of a removed template go without a word.
    WHERE NEW IS DISTINCT FROM OLD
      AND (field.template_id IS NULL OR field.template_id IN (SELECT template_id FROM docdb_store.templates));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR UPDATE OR DELETE ON docdb_store.fields
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_field();

CREATE OR REPLACE VIEW docdb.changes AS
SELECT change_id, made_at, made_by, kind, document_id, before, after, undone_at,
       undone_by, subject, page_id, template_id
FROM docdb_store.changes;

COMMENT ON VIEW docdb.changes IS 'What people changed, through any interface. A deleted document takes its changes with it.';
COMMENT ON COLUMN docdb.changes.change_id IS 'The change, as `docdb undo` takes it.';
COMMENT ON COLUMN docdb.changes.made_at IS 'When it was made.';
COMMENT ON COLUMN docdb.changes.made_by IS 'The user of the dashboard, or of the operating system. Null for what 0.1.0 stored.';
COMMENT ON COLUMN docdb.changes.kind IS 'decision, value, label, boundary; template_added, template_renamed, template_removed, example_added; field_added, field_changed or field_removed.';
COMMENT ON COLUMN docdb.changes.document_id IS 'The document. Null for a change of a template or a field.';
COMMENT ON COLUMN docdb.changes.before IS 'The answer, value, label, name or definition before it. Null if there was none.';
COMMENT ON COLUMN docdb.changes.after IS 'The same after it.';
COMMENT ON COLUMN docdb.changes.undone_at IS 'When it was undone. Null while it stands.';
COMMENT ON COLUMN docdb.changes.undone_by IS 'Who undid it.';
COMMENT ON COLUMN docdb.changes.subject IS 'The name that its field or template had then.';
COMMENT ON COLUMN docdb.changes.page_id IS 'The page, if it concerns one.';
COMMENT ON COLUMN docdb.changes.template_id IS 'The template, if it concerns one.';
