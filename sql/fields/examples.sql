-- What people have said of a learnt field, a value a part, the oldest first.
SELECT part_id, value
FROM (
    SELECT DISTINCT ON (part_id) part_id, value, correction_id
    FROM docdb_store.value_corrections JOIN docdb_store.part_pages USING (page_id)
    WHERE field_id = %s
    ORDER BY part_id, correction_id DESC
) AS latest
ORDER BY correction_id
