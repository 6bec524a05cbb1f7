-- The fields that lie beside words, for the parts of a document that hold any of the given pages.
-- Each comes with the page on which a person has corrected it, if any.
SELECT part.part_id, field.field_id, (
    SELECT page_id
    FROM docdb_store.part_pages JOIN docdb_store.value_corrections USING (page_id)
    WHERE part_id = part.part_id AND field_id = field.field_id
    ORDER BY correction_id DESC
    LIMIT 1
)
FROM docdb_store.parts AS part
JOIN docdb_store.fields AS field USING (template_id)
WHERE part.document_id = %(document_id)s AND field.beside IS NOT NULL
    AND ARRAY(SELECT generate_series(part.first_page, part.last_page)) && %(pages)s::integer[]
    AND (%(field_ids)s::bigint[] IS NULL OR field.field_id = ANY(%(field_ids)s))
ORDER BY part.first_page, field.field_id
