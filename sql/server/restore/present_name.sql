-- An object's schema, unquoted, and its full name as ALTER takes it.
SELECT address.object_names[1], named.identity
FROM pg_identify_object_as_address(%(catalog)s::text::regclass, %(oid)s::oid, 0) AS address,
    pg_identify_object(%(catalog)s::text::regclass, %(oid)s::oid, 0) AS named
