-- Tells a backup of this database from another's. Unlike the token, it comes back with a restore.
ALTER TABLE docdb_store.identity ADD COLUMN database_id uuid NOT NULL DEFAULT gen_random_uuid();
