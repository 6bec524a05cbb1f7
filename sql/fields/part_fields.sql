-- The fields that are sought in a whole part, for the parts of a document that hold any of the given
-- pages. Each comes with the latest correction of its value, if there is one. Corrections of cells go
-- by the numbers of rows, so a table that has some keeps its rows.
SELECT part.part_id, field.field_id, correction.page_id, correction.value
FROM docdb_store.parts AS part
JOIN docdb_store.documents AS document USING (document_id)
JOIN docdb_store.fields AS field
    ON field.template_id = part.template_id OR field.collection = document.collection
LEFT JOIN LATERAL (
    SELECT page_id, value
    FROM docdb_store.part_pages JOIN docdb_store.value_corrections USING (page_id)
    WHERE part_id = part.part_id AND field_id = field.field_id
    ORDER BY correction_id DESC
    LIMIT 1
) AS correction ON true
WHERE part.document_id = %(document_id)s AND field.box IS NULL
    AND ARRAY(SELECT generate_series(part.first_page, part.last_page)) && %(pages)s::integer[]
    AND (%(field_ids)s::bigint[] IS NULL OR field.field_id = ANY(%(field_ids)s))
    AND NOT EXISTS (
        SELECT FROM docdb_store.readings JOIN docdb_store.value_corrections USING (page_id, field_id)
        WHERE (page_id, field_id) = (correction.page_id, field.field_id) AND row_number IS NOT NULL
    )
ORDER BY part.first_page, field.field_id
