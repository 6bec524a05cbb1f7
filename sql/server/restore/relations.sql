-- The tables and views of some schemas.
SELECT pg_class.oid::regclass::text
FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE nspname = ANY(%s) AND relkind IN ('r', 'p', 'v')
ORDER BY relkind, pg_class.oid
