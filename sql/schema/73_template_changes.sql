-- Records the changes of templates, fields and assertions: see 70_changes.sql.

-- Templates.

CREATE OR REPLACE FUNCTION docdb_store.record_template() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.record_change(
        CASE TG_OP WHEN 'INSERT' THEN 'template_added' ELSE 'template_renamed' END,
        NEW.name, OLD.name, NEW.name, template_id => NEW.template_id
    )
    WHERE NEW.name IS DISTINCT FROM OLD.name;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR UPDATE OF name ON docdb_store.templates
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_template();

CREATE OR REPLACE FUNCTION docdb_store.record_template_removal() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    change bigint := docdb_store.record_change(
        'template_removed', OLD.name, OLD.name, NULL, template_id => OLD.template_id
    );
BEGIN
    IF change IS NOT NULL THEN
        PERFORM docdb_store.keep_template(change, OLD.template_id);
    ELSE  -- its making is being undone, and with that what was decided for it
        PERFORM docdb_store.mark_undone(array_agg(change_id))
        FROM docdb_store.changes
        WHERE kind = 'decision' AND reference IN (
            SELECT decision_id
            FROM docdb_store.decisions JOIN docdb_store.template_pages USING (template_page_id)
            WHERE template_id = OLD.template_id
        );
    END IF;
    RETURN OLD;
END $$;

CREATE OR REPLACE TRIGGER record_removal BEFORE DELETE ON docdb_store.templates
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_template_removal();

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
        FROM docdb_store.changes
        JOIN docdb_store.templates USING (template_id)  -- or the example comes back with its template
        WHERE kind = 'example_added' AND reference = OLD.example_id;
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
        template_id => field.template_id, field_id => field.field_id, saved => to_jsonb(OLD),
        collection => field.collection
    )
    -- The fields of a removed template go without a word.
    WHERE NEW IS DISTINCT FROM OLD
      AND (field.template_id IS NULL OR field.template_id IN (SELECT template_id FROM docdb_store.templates));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR UPDATE OR DELETE ON docdb_store.fields
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_field();

-- Assertions.

CREATE OR REPLACE FUNCTION docdb_store.record_assertion() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    assertion docdb_store.assertions := coalesce(NEW, OLD);
    owner text := coalesce(
        assertion.collection,
        (SELECT name FROM docdb_store.templates WHERE template_id = assertion.template_id)
    );
BEGIN
    PERFORM docdb_store.record_change(
        CASE TG_OP WHEN 'INSERT' THEN 'assertion_added' ELSE 'assertion_removed' END,
        owner, OLD.condition, NEW.condition, template_id => assertion.template_id,
        reference => assertion.assertion_id, collection => assertion.collection
    )
    WHERE owner IS NOT NULL;  -- or it goes with its template
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR DELETE ON docdb_store.assertions
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_assertion();
