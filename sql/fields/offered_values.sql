-- A value as docdb shows it, and its guesses. A person who gives one of these confirms it.
SELECT unnest(guesses || value) FROM docdb_store.entries WHERE page_id = %s AND field_id = %s
