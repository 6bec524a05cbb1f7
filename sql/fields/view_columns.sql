-- The columns of a typed view, in order, each with its type
-- and one of the users' objects that need it.
SELECT attname, format_type(atttypid, atttypmod), (
    SELECT coalesce(
        (SELECT ev_class::regclass::text FROM pg_rewrite
         WHERE classid = 'pg_rewrite'::regclass AND oid = objid),
        pg_describe_object(classid, objid, objsubid)
    )
    FROM pg_depend
    WHERE refclassid = 'pg_class'::regclass AND (refobjid, refobjsubid) = (attrelid, attnum)
    LIMIT 1
)
FROM pg_attribute
WHERE attrelid = to_regclass(quote_ident(%s) || '.' || quote_ident(%s)) AND attnum > 0
ORDER BY attnum
