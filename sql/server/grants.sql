-- Who may do what with these schemas and all in them: a row for each object's owner, and one for
-- each right of another role. Names are quoted, ready for GRANT.
WITH objects (target, column_name, owner, rights) AS (
    SELECT format('SCHEMA %%I', nspname), NULL, nspowner, nspacl
    FROM pg_namespace
    WHERE nspname = ANY(%(schemas)s)
    UNION ALL
    SELECT
        format('%%s %%I.%%I', CASE relkind WHEN 'S' THEN 'SEQUENCE' ELSE 'TABLE' END, nspname, relname),
        columns.name, relowner, columns.rights
    FROM pg_class
    JOIN pg_namespace ON pg_namespace.oid = relnamespace
    CROSS JOIN LATERAL (
        SELECT NULL, relacl
        UNION ALL
        SELECT quote_ident(attname), attacl
        FROM pg_attribute
        WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
    ) AS columns (name, rights)
    WHERE nspname = ANY(%(schemas)s) AND relkind IN ('r', 'p', 'v', 'm', 'f', 'S')
    UNION ALL
    SELECT
        'ROUTINE ' || (pg_identify_object('pg_proc'::regclass, pg_proc.oid, 0)).identity,
        NULL, proowner, coalesce(proacl, acldefault('f', proowner))
    FROM pg_proc
    JOIN pg_namespace ON pg_namespace.oid = pronamespace
    WHERE nspname = ANY(%(schemas)s)
)
SELECT target, column_name, 'OWNER' AS privilege, owner::regrole::text AS grantee, false AS is_grantable
FROM objects
UNION ALL
SELECT
    target, column_name, privilege_type,
    CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END, is_grantable
FROM objects, aclexplode(rights)
WHERE grantee <> owner
