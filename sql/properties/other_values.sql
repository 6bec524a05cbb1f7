-- The values that a property has outside some documents.
SELECT DISTINCT value
FROM docdb_store.property_values
WHERE property = %(property)s AND document_id NOT IN (SELECT unnest(%(documents)s::bigint[]))
ORDER BY value
