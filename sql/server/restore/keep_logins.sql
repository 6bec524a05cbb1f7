-- Puts what logins.sql gave over the backup's, so that a password or link in use goes on working.
WITH secrets AS (
    INSERT INTO docdb_store.secrets
    SELECT * FROM jsonb_populate_recordset(NULL::docdb_store.secrets, %(secrets)s::jsonb)
    ON CONFLICT (name) DO UPDATE SET secret = excluded.secret
)
INSERT INTO docdb_store.users
SELECT * FROM jsonb_populate_recordset(NULL::docdb_store.users, %(users)s::jsonb)
ON CONFLICT (name) DO UPDATE
SET (token_hash, is_read_only) = (excluded.token_hash, excluded.is_read_only)
