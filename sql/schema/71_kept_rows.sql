-- Keeps the rows of a removed template or run, so that the removal can be undone. They stand outside
-- their tables, where no query meets them. With a null change, nothing is kept.

-- What people gave to a template. All else is learnt or read again.
CREATE OR REPLACE FUNCTION docdb_store.keep_template(change bigint, template bigint) RETURNS void
LANGUAGE sql STRICT AS $$
    WITH own_pages AS (SELECT * FROM docdb_store.template_pages WHERE template_id = template),
    own_fields AS (SELECT * FROM docdb_store.fields WHERE template_id = template)
    INSERT INTO docdb_store.kept_rows (change_id, source, document_id, sha256, rows)
    SELECT change, source, document_id, sha256, json_build_array(content)
    FROM (
        SELECT 1, 'templates', NULL::bigint, NULL, to_json(each)
        FROM docdb_store.templates AS each WHERE template_id = template
        UNION ALL
        -- A copy that was adopted from a batch has its page number after the hash.
        SELECT 2, 'template_examples', NULL, split_part(sha256, '/', 1), to_json(each)
        FROM docdb_store.template_examples AS each WHERE template_id = template
        UNION ALL
        SELECT 3, 'template_pages', NULL, NULL, to_json(each) FROM own_pages AS each
        UNION ALL
        SELECT 4, 'reference_pages', NULL, NULL, to_json(each)
        FROM docdb_store.reference_pages AS each JOIN own_pages USING (template_page_id)
        UNION ALL
        SELECT 5, 'searched_examples', NULL, NULL, to_json(each)
        FROM docdb_store.searched_examples AS each JOIN own_pages USING (template_page_id)
        UNION ALL
        SELECT 6, 'fields', NULL, NULL, to_json(each) FROM own_fields AS each
        UNION ALL
        SELECT 7, 'assertions', NULL, NULL, to_json(each)
        FROM docdb_store.assertions AS each WHERE template_id = template
        UNION ALL
        -- The page may be decided again meanwhile.
        SELECT 8, 'decisions', document_id, NULL, to_json(to_jsonb(each) || '{"is_current": false}')
        FROM docdb_store.decisions AS each JOIN own_pages USING (template_page_id)
        UNION ALL
        SELECT 9, 'value_corrections', document_id, NULL, to_json(each)
        FROM docdb_store.value_corrections AS each JOIN own_fields USING (field_id)
    ) AS kept (position, source, document_id, sha256, content)
    ORDER BY position
$$;

-- All of a run but its checks, which a later one replaces. Runs are large, and are removed to make
-- room: so rows are packed by the thousand, which compresses them, and kept for a month.
CREATE OR REPLACE FUNCTION docdb_store.keep_run(change bigint, run bigint) RETURNS void
LANGUAGE plpgsql STRICT AS $$
DECLARE
    source text;
BEGIN
    DELETE FROM docdb_store.kept_rows WHERE change_id IN (
        SELECT change_id FROM docdb_store.changes
        WHERE kind = 'run_removed' AND made_at < now() - interval '30 days'
    );
    FOR source IN
        SELECT relname FROM pg_class JOIN pg_attribute ON attrelid = pg_class.oid
        WHERE relnamespace = 'docdb_store'::regnamespace AND relkind = 'r' AND attname = 'run_id'
          AND relname NOT IN ('checks', 'violations')
        ORDER BY relname <> 'runs', relname
    LOOP
        EXECUTE format($sql$
            INSERT INTO docdb_store.kept_rows (change_id, source, rows)
            SELECT $1, $2, json_agg(each)
            FROM (SELECT each, row_number() OVER () / 1000 AS pack FROM docdb_store.%I AS each WHERE run_id = $3) AS numbered
            GROUP BY pack
        $sql$, source) USING change, source, run;
    END LOOP;
END $$;

-- Returns the kept rows to their tables. One whose place has been taken, such as a pin, stays out.
CREATE OR REPLACE FUNCTION docdb_store.put_back(change bigint) RETURNS void LANGUAGE plpgsql AS $$
DECLARE
    each_source text;
BEGIN
    FOR each_source IN
        SELECT source FROM docdb_store.kept_rows WHERE change_id = change GROUP BY source ORDER BY min(kept_id)
    LOOP
        EXECUTE format($sql$
            INSERT INTO docdb_store.%1$I OVERRIDING SYSTEM VALUE
            SELECT each.*
            FROM docdb_store.kept_rows, json_populate_recordset(NULL::docdb_store.%1$I, rows) AS each
            WHERE (kept_rows.change_id, kept_rows.source) = ($1, $2)
            ON CONFLICT DO NOTHING
        $sql$, each_source) USING change, each_source;
    END LOOP;
    DELETE FROM docdb_store.kept_rows WHERE change_id = change;
END $$;

-- Nothing of a deleted document may stay: not as a template's example, nor among a run's words,
-- which one run can take from another.
CREATE OR REPLACE FUNCTION docdb_store.discard_kept_rows() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF EXISTS (SELECT FROM gone WHERE sha256 IS NOT NULL) THEN  -- or the files were never read
        DELETE FROM docdb_store.kept_rows WHERE change_id IN (
            SELECT change_id FROM docdb_store.kept_rows
            WHERE source = 'runs' OR sha256 IN (SELECT sha256 FROM gone)
        );
    END IF;
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER discard_kept_rows AFTER DELETE ON docdb_store.documents
REFERENCING OLD TABLE AS gone
FOR EACH STATEMENT EXECUTE FUNCTION docdb_store.discard_kept_rows();
