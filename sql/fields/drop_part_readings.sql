-- Removes fields' values from all pages of a part, since they may now be found on another.
DELETE FROM docdb_store.readings
USING docdb_store.part_pages
WHERE part_pages.part_id = %s AND readings.page_id = part_pages.page_id
    AND readings.field_id = ANY(%s::bigint[])
