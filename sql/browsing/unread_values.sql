-- A screenful of the values that wait for a person.
SELECT v.*, d.name
FROM (
    SELECT page_id, field_id FROM docdb_store.unread_values
    WHERE %(collection)s::text IS NULL OR collection = %(collection)s
    ORDER BY page_id, field_id OFFSET %(offset)s LIMIT %(limit)s
) AS unread
CROSS JOIN LATERAL (
    SELECT * FROM docdb.field_values WHERE (page_id, field_id) = (unread.page_id, unread.field_id) OFFSET 0
) AS v
JOIN docdb_store.documents AS d USING (document_id)
ORDER BY v.page_id, v.field_id
