-- What the `schemas` hold, oldest first, without the views that docdb makes for fields. An object
-- of a schema has a `catalog`. A part of a table or view has its `relation` instead, and the `sql`
-- that adds it again, if that is possible.
WITH schemas AS (
    SELECT oid FROM pg_namespace WHERE nspname = ANY(%(schemas)s)
), relations AS (
    SELECT oid, oid::regclass::text AS name, relkind, reloptions, relrowsecurity, relforcerowsecurity
    FROM pg_class WHERE relnamespace IN (TABLE schemas) AND relkind IN ('r', 'p', 'v', 'm')
), field_views AS (
    SELECT to_regclass(format(
        '%%I.%%I', CASE WHEN collection IS NULL THEN 'docdb_fields' ELSE 'docdb_collections' END, name
    ))::oid AS oid
    FROM docdb_store.field_views
), parts (catalog, oid, relation, sql) AS (
    SELECT 'pg_class'::regclass, indexrelid, indrelid, pg_get_indexdef(indexrelid)
    FROM pg_index
    WHERE NOT EXISTS (SELECT FROM pg_constraint WHERE conindid = indexrelid AND contype <> 'f')
    UNION ALL
    SELECT 'pg_constraint'::regclass, oid, conrelid, format(
        'ALTER TABLE %%s ADD CONSTRAINT %%I %%s', conrelid::regclass, conname, pg_get_constraintdef(oid)
    )
    FROM pg_constraint WHERE contype IN ('c', 'f', 'p', 'u', 'x') AND conrelid IN (SELECT oid FROM relations)
    UNION ALL
    SELECT 'pg_trigger'::regclass, oid, tgrelid, concat_ws(
        ';',
        pg_get_triggerdef(oid),
        'ALTER TABLE ' || tgrelid::regclass || CASE tgenabled
            WHEN 'D' THEN ' DISABLE' WHEN 'R' THEN ' ENABLE REPLICA' WHEN 'A' THEN ' ENABLE ALWAYS'
        END || ' TRIGGER ' || quote_ident(tgname)
    )
    FROM pg_trigger WHERE NOT tgisinternal
    UNION ALL
    SELECT 'pg_rewrite'::regclass, oid, ev_class, pg_get_ruledef(oid)
    FROM pg_rewrite WHERE rulename <> '_RETURN'
    UNION ALL
    SELECT 'pg_policy'::regclass, pg_policy.oid, polrelid, concat(
        format('CREATE POLICY %%I ON %%s AS %%s FOR %%s TO ', polname, polrelid::regclass, permissive, cmd),
        (SELECT string_agg(quote_ident(role), ', ') FROM unnest(roles) AS role),
        ' USING (' || qual || ')',
        ' WITH CHECK (' || with_check || ')'
    )
    FROM pg_policy JOIN pg_policies
        ON (polname, polrelid::regclass::text) = (policyname, format('%%I.%%I', schemaname, tablename))
    UNION ALL
    SELECT 'pg_publication_rel'::regclass, member.oid, prrelid, concat(
        format('ALTER PUBLICATION %%I ADD TABLE %%s', pubname, prrelid::regclass),
        (
            SELECT ' (' || string_agg(quote_ident(attname), ', ') || ')'
            FROM pg_attribute WHERE attrelid = prrelid AND attnum = ANY(prattrs)
        ),
        ' WHERE (' || pg_get_expr(prqual, prrelid) || ')'
    )
    FROM pg_publication_rel AS member JOIN pg_publication ON pg_publication.oid = prpubid
)
SELECT named.type || ' ' || named.identity AS description, objid AS oid,
    classid::regclass::text AS catalog, NULL::oid AS relation, NULL AS sql
FROM pg_depend AS member, pg_identify_object(classid, objid, 0) AS named
WHERE refclassid = 'pg_namespace'::regclass AND refobjid IN (TABLE schemas) AND deptype = 'n'
    AND NOT EXISTS (SELECT FROM field_views WHERE (classid, objid) = ('pg_class'::regclass, oid))
UNION ALL
SELECT named.type || ' ' || named.identity, parts.oid, NULL, relation, concat_ws(';', sql, (
    SELECT format('COMMENT ON %%s %%s IS %%L', replace(named.type, 'table ', ''), named.identity, description)
    FROM pg_description WHERE (classoid, objoid) = (catalog, parts.oid)
))
FROM parts JOIN relations ON relations.oid = relation, pg_identify_object(catalog, parts.oid, 0) AS named
UNION ALL
SELECT format('column %%s.%%I', name, attname), oid, NULL, oid, NULL
FROM relations JOIN pg_attribute ON attrelid = oid
WHERE relkind IN ('r', 'p') AND attnum > 0 AND NOT attisdropped
UNION ALL
SELECT format('setting %%s of %%s', setting, name), oid, NULL, oid, format('ALTER TABLE %%s %%s', name, setting)
FROM relations, LATERAL (
    SELECT format('SET (%%I = %%L)', option_name, option_value) FROM pg_options_to_table(reloptions)
    UNION ALL SELECT 'ENABLE ROW LEVEL SECURITY' WHERE relrowsecurity
    UNION ALL SELECT 'FORCE ROW LEVEL SECURITY' WHERE relforcerowsecurity
) AS settings (setting)
ORDER BY oid
