-- The passwords and dashboard links in use.
SELECT
    (SELECT jsonb_agg(secrets) FROM docdb_store.secrets)::text AS secrets,
    (SELECT jsonb_agg(users) FROM docdb_store.users)::text AS users
