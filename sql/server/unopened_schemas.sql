-- Those of some schemas that were never opened to a role. What was revoked in the others stays so.
SELECT nspname
FROM pg_namespace, pg_roles
WHERE nspname = ANY(%(schemas)s) AND rolname = %(role)s AND pg_roles.oid NOT IN (
    SELECT (aclexplode(nspacl)).grantee
    UNION ALL
    SELECT (aclexplode(defaclacl)).grantee FROM pg_default_acl WHERE defaclnamespace = pg_namespace.oid
)
