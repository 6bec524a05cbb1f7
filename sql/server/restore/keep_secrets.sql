-- The passwords in use stay in use, and a link that was withdrawn does not come back.
INSERT INTO docdb_store.secrets
SELECT * FROM unnest(%s::text[], %s::text[])
ON CONFLICT (name) DO UPDATE SET secret = excluded.secret
