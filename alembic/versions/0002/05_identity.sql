-- A restore reuses ids, so it renews this token, and whoever caches by id compares it.
CREATE TABLE docdb_store.identity (token uuid NOT NULL DEFAULT gen_random_uuid());
INSERT INTO docdb_store.identity DEFAULT VALUES;
