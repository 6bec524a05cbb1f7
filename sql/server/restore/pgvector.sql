-- pgvector's schema, and the names of its types, functions and operator classes.
SELECT extnamespace::regnamespace::text, ARRAY(
    SELECT DISTINCT object_names[cardinality(object_names)]
    FROM pg_depend, pg_identify_object_as_address(classid, objid, 0)
    WHERE (refclassid, refobjid) = ('pg_extension'::regclass, pg_extension.oid) AND deptype = 'e'
)
FROM pg_extension
WHERE extname = 'vector'
