-- The values of the property, or else the field, with a name in any case.
WITH named AS (
    SELECT 'document_properties' AS view, property AS name, document_id, kind, value
    FROM docdb.document_properties WHERE lower(property) = lower(%(name)s)
    UNION
    SELECT 'field_values', field, document_id, kind, value
    FROM docdb.field_values WHERE lower(field) = lower(%(name)s) AND value IS NOT NULL
)
SELECT view, named.name, document_id, kind, value
FROM named JOIN docdb.documents USING (document_id)
WHERE collection = ANY (%(collections)s) AND status = 'done'
ORDER BY view, named.name <> %(name)s, named.name, document_id
