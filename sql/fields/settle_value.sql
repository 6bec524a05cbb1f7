-- Gives the one guess that makes an equation hold.
UPDATE docdb_store.readings SET value = %s, confidence = %s, reason = NULL, guesses = NULL
WHERE page_id = %s AND field_id = %s
