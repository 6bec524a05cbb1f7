-- Replaces a reference's image. Its pose no longer leads from its PDF to that.
UPDATE docdb_store.reference_pages SET image = %b, is_redrawn = true WHERE reference_id = %s
