-- The changes that make a document's parts or values out of date. Triggers see cascades too.

-- A person or its neighbours have made a page another template page.
CREATE OR REPLACE FUNCTION docdb_store.page_answer_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docdb_store.pending (document_id, pages, steps)
    SELECT document_id, ARRAY[page_number], ARRAY[step]
    FROM docdb_store.pages
    JOIN docdb_store.documents USING (document_id)  -- which may be what is being deleted
    CROSS JOIN unnest('{parts, fields}'::text[]) AS step
    WHERE page_id = coalesce(NEW.page_id, OLD.page_id)
        AND (step = 'parts' OR EXISTS (SELECT FROM docdb_store.fields WHERE box IS NOT NULL));
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER INSERT OR DELETE ON docdb_store.decisions
FOR EACH ROW EXECUTE FUNCTION docdb_store.page_answer_changed();

CREATE OR REPLACE TRIGGER mark_pending AFTER UPDATE OF settled_page_id ON docdb_store.identifications
FOR EACH ROW WHEN (OLD.settled_page_id IS DISTINCT FROM NEW.settled_page_id)
EXECUTE FUNCTION docdb_store.page_answer_changed();

-- A template has gone, or has an example that may show other pages to be optional.
CREATE OR REPLACE FUNCTION docdb_store.template_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docdb_store.pending (document_id, pages, steps)
    SELECT DISTINCT document_id, '{}'::integer[], '{parts}'::text[]
    FROM docdb_store.parts
    JOIN docdb_store.documents USING (document_id)
    WHERE template_id = coalesce(NEW.template_id, OLD.template_id);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER INSERT OR DELETE ON docdb_store.template_examples
FOR EACH ROW EXECUTE FUNCTION docdb_store.template_changed();

CREATE OR REPLACE TRIGGER mark_pending AFTER DELETE ON docdb_store.templates
FOR EACH ROW EXECUTE FUNCTION docdb_store.template_changed();

-- Has a step taken again on all pages that are a template page.
CREATE OR REPLACE FUNCTION docdb_store.mark_pages(chosen bigint, step text, field_ids bigint[])
RETURNS void LANGUAGE sql AS $$
    INSERT INTO docdb_store.pending (document_id, pages, steps, field_ids)
    SELECT document_id, array_agg(page_number), ARRAY[step], field_ids
    FROM docdb_store.answers AS answer
    JOIN docdb_store.pages USING (page_id, document_id)
    WHERE answer.template_page_id = chosen AND answer.status = 'accepted'
    GROUP BY document_id
$$;

-- A template page has learnt anew what is printed on it. Identifying reads the fields too.
CREATE OR REPLACE FUNCTION docdb_store.print_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM docdb_store.fields WHERE template_page_id = NEW.template_page_id) THEN
        PERFORM docdb_store.mark_pages(NEW.template_page_id, 'forms', NULL);
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER UPDATE OF version ON docdb_store.template_pages
FOR EACH ROW WHEN (OLD.version <> NEW.version) EXECUTE FUNCTION docdb_store.print_changed();

-- A field is new or defined again, which sets its kind. Renaming it does not.
CREATE OR REPLACE FUNCTION docdb_store.field_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.box IS NOT NULL THEN
        PERFORM docdb_store.mark_pages(NEW.template_page_id, 'fields', ARRAY[NEW.field_id]);
    ELSIF NEW.collection IS NOT NULL THEN  -- see examples_changed
        PERFORM set_config('docdb.marked_' || NEW.field_id, 'all', true);
    END IF;
    INSERT INTO docdb_store.pending (document_id, pages, steps, field_ids)
    SELECT document_id, array_agg(first_page), '{part_fields}', ARRAY[NEW.field_id]
    FROM docdb_store.parts
    JOIN docdb_store.documents AS document USING (document_id)
    WHERE (template_id = NEW.template_id OR document.collection = NEW.collection)
        AND (NEW.box IS NULL OR part_id IN (SELECT part_id FROM docdb_store.unidentified_pages))
    GROUP BY document_id;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER INSERT OR UPDATE OF kind ON docdb_store.fields
FOR EACH ROW EXECUTE FUNCTION docdb_store.field_changed();

CREATE OR REPLACE FUNCTION docdb_store.part_added() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docdb_store.pending (document_id, pages, steps)
    SELECT NEW.document_id, ARRAY[NEW.first_page], '{part_fields}'
    WHERE EXISTS (
        SELECT FROM docdb_store.fields
        WHERE template_id = NEW.template_id AND (box IS NULL OR NEW.last_page > NEW.first_page)
    ) OR EXISTS (
        SELECT FROM docdb_store.fields JOIN docdb_store.documents USING (collection)
        WHERE document_id = NEW.document_id
    );
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER INSERT ON docdb_store.parts
FOR EACH ROW EXECUTE FUNCTION docdb_store.part_added();

-- A learnt field's examples have changed, perhaps by the deletion of a document. The model goes,
-- with all that it knew of that document. What waits for review is read again, and so is what was
-- found by the same caption as the value that was corrected.
CREATE OR REPLACE FUNCTION docdb_store.examples_changed() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    example docdb_store.value_corrections := CASE TG_OP WHEN 'DELETE' THEN OLD ELSE NEW END;
BEGIN
    IF NOT EXISTS (
        SELECT FROM docdb_store.fields
        WHERE field_id = example.field_id AND collection IS NOT NULL AND kind <> 'rows'
    ) THEN
        RETURN NULL;
    END IF;
    -- Or a job that is learning from the old examples would store its model after this.
    PERFORM pg_advisory_xact_lock(hashtext('docdb field models'));
    DELETE FROM docdb_store.field_models WHERE field_id = example.field_id;
    -- Of many examples that change together, one marks all that there is to mark.
    IF current_setting('docdb.marked_' || example.field_id, true) = 'all' THEN
        RETURN NULL;
    ELSIF TG_OP = 'DELETE' THEN
        PERFORM set_config('docdb.marked_' || example.field_id, 'all', true);
    END IF;
    INSERT INTO docdb_store.pending (document_id, pages, steps, field_ids)
    SELECT page.document_id, array_agg(page_number), '{part_fields}', ARRAY[example.field_id]
    FROM docdb_store.entries AS entry
    JOIN docdb_store.pages AS page USING (page_id)
    JOIN docdb_store.documents USING (document_id)
    WHERE field_id = example.field_id
        AND (
            entry.status = 'unreadable'
            OR entry.status = 'read' AND (TG_OP = 'DELETE' OR EXISTS (
                SELECT FROM docdb_store.readings AS own
                WHERE (own.page_id, own.field_id) = (example.page_id, example.field_id)
                    AND own.caption IS NOT DISTINCT FROM entry.caption
                    AND coalesce(own.value, own.guesses[1]) IS DISTINCT FROM example.value
            ))
        )
        AND NOT EXISTS (
            SELECT FROM docdb_store.pending
            WHERE document_id = page.document_id AND job_id IS NULL AND page_number = ANY(pages)
                AND steps = '{part_fields}' AND example.field_id = ANY(field_ids)
        )
    GROUP BY page.document_id;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER INSERT OR DELETE ON docdb_store.value_corrections
FOR EACH ROW EXECUTE FUNCTION docdb_store.examples_changed();
