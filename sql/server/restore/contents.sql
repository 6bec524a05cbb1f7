-- What a schema holds, as ALTER names it, without what moves along with a table or an extension.
SELECT replace(named.type, 'statistics object', 'statistics'), named.identity
FROM pg_depend AS member, pg_identify_object(classid, objid, 0) AS named
WHERE refclassid = 'pg_namespace'::regclass AND refobjid = to_regnamespace(%s) AND deptype = 'n'
    AND named.type <> 'extension'
    AND NOT EXISTS (
        SELECT FROM pg_depend AS whole
        WHERE (whole.classid, whole.objid) = (member.classid, member.objid)
            AND (whole.deptype IN ('e', 'i') AND whole.objsubid = 0 AND named.type <> 'table'
                OR whole.deptype = 'a' AND named.type = 'sequence')
    )
ORDER BY classid = 'pg_proc'::regclass DESC  -- a function's name holds those of its arguments' types
