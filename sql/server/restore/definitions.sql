-- The SQL that binds each view, function, constraint, policy, trigger, statistic and default anew.
-- What cannot be redefined in place has a `kind_to_set_aside`. The keys are those of dependents.sql.
WITH relations AS (
    SELECT pg_class.oid, pg_class.oid::regclass::text AS name, relkind, relispopulated,
        coalesce('WITH (' || array_to_string(reloptions, ', ') || ')', '') AS options
    FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
    WHERE pg_class.oid >= 16384 AND nspname !~ '^pg_'  -- not the system's own
), comments AS (
    SELECT classoid, objoid, string_agg(format(
        'COMMENT ON %s %s IS %L',
        CASE WHEN objsubid > 0 THEN 'COLUMN' ELSE named.type END, named.identity, description
    ), ';') AS sql
    FROM pg_description, pg_identify_object(classoid, objoid, objsubid) AS named
    WHERE objoid >= 16384
    GROUP BY classoid, objoid
)
SELECT name AS key, oid, NULL AS kind_to_set_aside, false AS was_populated,
    format('CREATE OR REPLACE VIEW %s %s AS %s', name, options, pg_get_viewdef(oid)) AS sql
FROM relations WHERE relkind = 'v'
UNION ALL
SELECT name, oid, 'MATERIALIZED VIEW', relispopulated, concat_ws(
    ';',
    format(
        'CREATE MATERIALIZED VIEW %s %s AS %s WITH NO DATA', name, options, rtrim(pg_get_viewdef(oid), ';')
    ),
    (SELECT string_agg(pg_get_indexdef(indexrelid), ';') FROM pg_index WHERE indrelid = oid),
    (SELECT sql FROM comments WHERE (classoid, objoid) = ('pg_class'::regclass, oid))
)
FROM relations WHERE relkind = 'm'
UNION ALL
SELECT oid::text, oid, 'ROUTINE', false, concat_ws(
    ';',
    pg_get_functiondef(oid),
    (SELECT sql FROM comments WHERE (classoid, objoid) = ('pg_proc'::regclass, oid))
)
FROM pg_proc WHERE oid >= 16384 AND prokind <> 'a'
UNION ALL
SELECT (pg_identify_object(catalog, parts.oid, 0)).identity, parts.oid, NULL, false, sql
FROM (
    SELECT 'pg_constraint'::regclass, oid, conrelid, format(
        'ALTER TABLE %1$s DROP CONSTRAINT %2$I, ADD CONSTRAINT %2$I %3$s',
        conrelid::regclass, conname, pg_get_constraintdef(oid)
    )
    FROM pg_constraint WHERE contype IN ('c', 'f') AND conrelid <> 0
    UNION ALL
    SELECT 'pg_policy'::regclass, oid, polrelid, concat(
        format('ALTER POLICY %I ON %s', polname, polrelid::regclass),
        ' USING (' || pg_get_expr(polqual, polrelid) || ')',
        ' WITH CHECK (' || pg_get_expr(polwithcheck, polrelid) || ')'
    )
    FROM pg_policy
    UNION ALL
    SELECT 'pg_trigger'::regclass, oid, tgrelid,
        format('DROP TRIGGER %I ON %s; %s', tgname, tgrelid::regclass, pg_get_triggerdef(oid))
    FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL
    SELECT 'pg_statistic_ext'::regclass, oid, stxrelid,
        format('DROP STATISTICS %s.%I; %s', stxnamespace::regnamespace, stxname, pg_get_statisticsobjdef(oid))
    FROM pg_statistic_ext
    UNION ALL
    SELECT 'pg_attrdef'::regclass, oid, adrelid, format(
        'ALTER TABLE %s ALTER %I SET DEFAULT %s', adrelid::regclass, attname, pg_get_expr(adbin, adrelid)
    )
    FROM pg_attrdef JOIN pg_attribute ON (attrelid, attnum) = (adrelid, adnum)
) AS parts (catalog, oid, relation, sql)
JOIN relations ON relations.oid = parts.relation
