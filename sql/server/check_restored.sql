-- Undoes a restore of something that this docdb cannot open.
DO $$
BEGIN
    IF to_regclass('docdb_store.alembic_version') IS NULL THEN
        RAISE 'it is not a backup of docdb';
    END IF;
    IF (SELECT version_num <> ALL(string_to_array('{revisions}', ',')) FROM docdb_store.alembic_version) THEN
        RAISE 'a newer docdb wrote it, so upgrade docdb';
    END IF;
END
$$;
