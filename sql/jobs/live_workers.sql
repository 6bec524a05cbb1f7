-- The workers that hold their lock. PostgreSQL frees it as soon as their connection closes.
SELECT objid::bigint
FROM pg_locks
WHERE locktype = 'advisory' AND classid = hashtext('docdb worker')::oid AND objsubid = 2
    AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
