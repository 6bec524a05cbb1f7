-- The users' views, each with its columns and its comment.
SELECT c.relname::text,
       ARRAY(SELECT a.attname::text FROM pg_attribute AS a
             WHERE a.attrelid = c.oid AND a.attnum > 0 ORDER BY a.attnum),
       obj_description(c.oid, 'pg_class')
FROM pg_class AS c
WHERE c.relnamespace = 'docdb_user'::regnamespace AND c.relkind IN ('v', 'm')
ORDER BY c.relname
