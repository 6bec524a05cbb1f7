-- What a schema holds, with ALTER's word for it, without what moves along with a table or an extension.
SELECT classid::regclass::text, objid, replace(named.type, 'statistics object', 'statistics')
FROM pg_depend AS member, pg_identify_object(classid, objid, 0) AS named
WHERE refclassid = 'pg_namespace'::regclass AND refobjid = to_regnamespace(%s) AND deptype = 'n'
    AND named.type <> 'extension'
    AND NOT EXISTS (
        SELECT FROM pg_depend AS whole
        WHERE (whole.classid, whole.objid) = (member.classid, member.objid)
            AND (whole.deptype IN ('e', 'i') AND whole.objsubid = 0 AND named.type <> 'table'
                OR whole.deptype = 'a' AND named.type = 'sequence')
    )
