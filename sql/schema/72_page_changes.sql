-- Records what people say of a page: see 70_changes.sql.

-- A row that stood for a change is gone. The arguments are the kind, and the column with its id.
CREATE OR REPLACE FUNCTION docdb_store.record_withdrawal() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.mark_undone(ARRAY(
        SELECT change_id FROM docdb_store.changes
        WHERE kind = TG_ARGV[0]
          AND reference IN (SELECT (to_jsonb(gone) ->> TG_ARGV[1])::bigint FROM gone)
          -- What went with its template or its field comes back with it.
          AND (kind <> 'decision' OR page_id IN (
              SELECT page_id FROM gone
              WHERE to_jsonb(gone) ->> 'template_page_id' IS NULL
                 OR (to_jsonb(gone) ->> 'template_page_id')::bigint
                    IN (SELECT template_page_id FROM docdb_store.template_pages)
          ))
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
