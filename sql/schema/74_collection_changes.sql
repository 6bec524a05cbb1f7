-- Records the changes of runs, properties, label models and the stock of documents: see 70_changes.sql.

CREATE OR REPLACE FUNCTION docdb_store.counted(count bigint, noun text) RETURNS text
LANGUAGE sql IMMUTABLE AS $$
    SELECT count || ' ' || noun || CASE count WHEN 1 THEN '' ELSE 's' END
$$;

-- Runs.

CREATE OR REPLACE FUNCTION docdb_store.run_in_words(run bigint) RETURNS text LANGUAGE sql STABLE AS $$
    SELECT concat('run ', run_id, ' (' || name || ')') FROM docdb_store.runs WHERE run_id = run
$$;

CREATE OR REPLACE FUNCTION docdb_store.record_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'UPDATE' THEN
        PERFORM docdb_store.record_change(
            'run_renamed', 'run ' || NEW.run_id, OLD.name, NEW.name, reference => NEW.run_id
        );
        RETURN NEW;
    END IF;
    PERFORM docdb_store.keep_run(
        docdb_store.record_change(
            'run_removed', docdb_store.run_in_words(OLD.run_id), OLD.name, NULL, reference => OLD.run_id
        ),
        OLD.run_id
    );
    RETURN OLD;
END $$;

-- A name that is given while mining is part of the run's making.
CREATE OR REPLACE TRIGGER record_change AFTER UPDATE OF name ON docdb_store.runs
FOR EACH ROW WHEN (OLD.name IS DISTINCT FROM NEW.name AND NEW.started_at <> now())
EXECUTE FUNCTION docdb_store.record_run();

CREATE OR REPLACE TRIGGER record_removal BEFORE DELETE ON docdb_store.runs
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_run();

-- `saved` is the run that was pinned before.
CREATE OR REPLACE FUNCTION docdb_store.record_pin() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
    pin docdb_store.pins := coalesce(NEW, OLD);
BEGIN
    PERFORM docdb_store.record_change(
        'run_pinned', pin.collection,
        docdb_store.run_in_words(OLD.run_id), docdb_store.run_in_words(NEW.run_id),
        reference => pin.run_id, saved => to_jsonb(OLD.run_id), collection => pin.collection
    )
    FROM docdb_store.runs  -- or the pin goes with its run
    WHERE run_id = pin.run_id AND NEW IS DISTINCT FROM OLD;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT OR UPDATE OR DELETE ON docdb_store.pins
FOR EACH ROW EXECUTE FUNCTION docdb_store.record_pin();

-- Properties. A transaction makes one change of each, which keeps what every document had before.

CREATE OR REPLACE FUNCTION docdb_store.record_property(name text, document_ids bigint[], earlier json[])
RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    change bigint := coalesce(
        (SELECT change_id FROM docdb_store.changes
         WHERE made_at = now() AND kind IN ('property_changed', 'property_removed') AND subject = name),
        docdb_store.record_change('property_changed', name, NULL, NULL)
    );
BEGIN
    IF change IS NULL THEN
        RETURN;
    END IF;
    INSERT INTO docdb_store.kept_rows (change_id, source, document_id, rows)
    SELECT change, 'property_values', document_id, rows
    FROM unnest(document_ids, earlier) AS each (document_id, rows)
    WHERE NOT EXISTS (  -- with what it had at first
        SELECT FROM docdb_store.kept_rows WHERE (change_id, document_id) = (change, each.document_id)
    );
    UPDATE docdb_store.changes
    SET kind = CASE WHEN EXISTS (SELECT FROM docdb_store.property_values WHERE property = name)
                    THEN 'property_changed' ELSE 'property_removed' END,
        after = (SELECT docdb_store.counted(count(*), 'document') FROM docdb_store.kept_rows
                 WHERE change_id = change)
    WHERE change_id = change;
END $$;

CREATE OR REPLACE FUNCTION docdb_store.record_properties() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        PERFORM docdb_store.record_property(property, array_agg(document_id), array_agg('[]'::json))
        FROM new_rows GROUP BY property;
    ELSIF TG_OP = 'UPDATE' THEN
        PERFORM docdb_store.record_property(property, array_agg(document_id), array_agg(json_build_array(each)))
        FROM (TABLE old_rows EXCEPT TABLE new_rows) AS each GROUP BY property;
    ELSE
        PERFORM docdb_store.record_property(property, array_agg(document_id), array_agg(json_build_array(each)))
        FROM old_rows AS each
        JOIN docdb_store.documents USING (document_id)  -- or the values go with their document
        GROUP BY property;
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_addition AFTER INSERT ON docdb_store.property_values
REFERENCING NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_properties();

CREATE OR REPLACE TRIGGER record_change AFTER UPDATE ON docdb_store.property_values
REFERENCING OLD TABLE AS old_rows NEW TABLE AS new_rows
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_properties();

CREATE OR REPLACE TRIGGER record_removal AFTER DELETE ON docdb_store.property_values
REFERENCING OLD TABLE AS old_rows
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_properties();

-- Learning labels. A training stands for as long as it has examples.

CREATE OR REPLACE FUNCTION docdb_store.record_training() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF TG_OP = 'INSERT' THEN
        PERFORM docdb_store.record_change(
            'labels_trained', collection, NULL, docdb_store.counted(count(*), 'correction'),
            reference => training, collection => collection
        )
        FROM examples GROUP BY collection, training;
    ELSE
        PERFORM docdb_store.mark_undone(array_agg(change_id))
        FROM docdb_store.changes AS change
        WHERE kind = 'labels_trained'
          AND (collection, reference) IN (SELECT collection, training FROM examples)
          AND NOT EXISTS (
              SELECT FROM docdb_store.label_examples
              WHERE (collection, training) = (change.collection, change.reference)
          );
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER INSERT ON docdb_store.label_examples
REFERENCING NEW TABLE AS examples
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_training();

CREATE OR REPLACE TRIGGER record_withdrawal AFTER DELETE ON docdb_store.label_examples
REFERENCING OLD TABLE AS examples
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_training();

-- Deleting documents. Even their names can tell too much, so only their number is recorded.

CREATE OR REPLACE FUNCTION docdb_store.record_deletion() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    PERFORM docdb_store.record_change(
        'documents_deleted', collection, docdb_store.counted(count(*), 'document'), NULL,
        collection => collection
    )
    FROM gone
    WHERE sha256 IS NOT NULL  -- or it was a note of a file that could not be taken in
    GROUP BY collection;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER record_change AFTER DELETE ON docdb_store.documents
REFERENCING OLD TABLE AS gone
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.record_deletion();
