-- A collection's own fields, with how many of their values wait for review.
SELECT field, kind, columns, coalesce(waiting, 0) AS waiting
FROM docdb.fields
LEFT JOIN (
    SELECT field_id, count(*) AS waiting FROM docdb_store.unread_values GROUP BY field_id
) AS counts USING (field_id)
WHERE collection = %s
ORDER BY field_id
