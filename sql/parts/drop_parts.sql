-- Removes parts, with the values that were chosen among their pages.
WITH chosen AS (
    DELETE FROM docdb_store.readings
    USING docdb_store.part_pages, docdb_store.fields
    WHERE part_pages.part_id = ANY(%(part_ids)s::bigint[]) AND readings.page_id = part_pages.page_id
        AND readings.field_id = fields.field_id AND fields.box IS NULL
)
DELETE FROM docdb_store.parts WHERE part_id = ANY(%(part_ids)s::bigint[])
