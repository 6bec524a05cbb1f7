-- Replaces a reference's image. Its pose no longer leads from its PDF to that, and its words move.
WITH words AS (
    DELETE FROM docdb_store.reference_words WHERE reference_id = %(reference_id)s
)
UPDATE docdb_store.reference_pages SET image = %(image)b, is_redrawn = true
WHERE reference_id = %(reference_id)s
