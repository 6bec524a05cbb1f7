-- The views and tables that users query, with their columns.
SELECT n.nspname AS schema, c.relname AS name, obj_description(c.oid, 'pg_class') AS comment,
       CASE WHEN n.nspname = 'docdb' THEN '' ELSE n.nspname || '.' END || quote_ident(c.relname)
           AS identifier,
       (SELECT jsonb_agg(jsonb_build_object(
                   'name', attname,
                   'type', format_type(atttypid, NULL),
                   'comment', col_description(c.oid, attnum)
               ) ORDER BY attnum)
        FROM pg_attribute WHERE attrelid = c.oid AND attnum > 0 AND NOT attisdropped) AS columns
FROM pg_class AS c
JOIN pg_namespace AS n ON n.oid = c.relnamespace
WHERE n.nspname IN ('docdb', 'docdb_fields', 'docdb_collections', 'docdb_user') AND c.relkind IN ('r', 'v', 'm', 'p')
ORDER BY 1, 2
