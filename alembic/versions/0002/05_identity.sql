CREATE TABLE docdb_store.identity (
    -- A restore reuses ids, so it renews this token, and whoever caches by id compares it.
    token uuid NOT NULL DEFAULT gen_random_uuid(),
    -- Tells a backup of this database from another's. It comes back with a restore.
    database_id uuid NOT NULL DEFAULT gen_random_uuid()
);
INSERT INTO docdb_store.identity DEFAULT VALUES;
