-- Removes the values in boxes of pages that were read as another page than they now are. Those that
-- stand for a page that was not identified stay: see mark_unidentified.sql.
DELETE FROM docdb_store.readings AS reading
USING docdb_store.fields AS field
WHERE reading.page_id = ANY(%s::bigint[]) AND field.field_id = reading.field_id
    AND field.box IS NOT NULL
    AND NOT EXISTS (
        SELECT FROM docdb_store.answers
        WHERE page_id = reading.page_id AND status = 'accepted'
            AND template_page_id = field.template_page_id
    )
    AND (reading.x0 IS NOT NULL OR NOT EXISTS (
        SELECT FROM docdb_store.unidentified_fields
        WHERE (page_id, field_id) = (reading.page_id, reading.field_id)
    ))
