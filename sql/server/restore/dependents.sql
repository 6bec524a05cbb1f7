-- What lies outside the `old` schemas and would be dropped with them, oldest first: its key in
-- definitions.sql, and its name for people.
WITH schemas AS (
    SELECT oid FROM pg_namespace WHERE nspname = ANY(%(old)s)
), old (refclassid, refobjid) AS (
    SELECT 'pg_class'::regclass, oid FROM pg_class WHERE relnamespace IN (TABLE schemas)
    UNION ALL
    SELECT 'pg_proc'::regclass, oid FROM pg_proc WHERE pronamespace IN (TABLE schemas)
    UNION ALL
    SELECT 'pg_type'::regclass, oid FROM pg_type WHERE typnamespace IN (TABLE schemas)
), dependents AS (
    -- A view depends through its rule.
    SELECT DISTINCT
        CASE WHEN ev_class IS NULL THEN classid ELSE 'pg_class'::regclass END AS classid,
        coalesce(ev_class, objid) AS objid
    FROM pg_depend
    JOIN old USING (refclassid, refobjid)
    LEFT JOIN pg_rewrite
        ON classid = 'pg_rewrite'::regclass AND pg_rewrite.oid = objid AND rulename = '_RETURN'
    WHERE deptype IN ('n', 'a')
)
SELECT
    CASE WHEN classid = 'pg_proc'::regclass THEN objid::text ELSE named.identity END,
    named.type || ' ' || named.identity
FROM dependents, pg_identify_object(classid, objid, 0) AS named
WHERE coalesce(named.schema, (  -- a trigger, policy or default is where its table is
    SELECT (pg_identify_object(refclassid, refobjid, 0)).schema
    FROM pg_depend AS whole
    WHERE (whole.classid, whole.objid) = (dependents.classid, dependents.objid)
        AND refclassid = 'pg_class'::regclass AND deptype IN ('a', 'i')
    LIMIT 1
), '') <> ALL(%(old)s)
ORDER BY objid
