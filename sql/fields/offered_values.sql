-- What docdb has read or guessed for a value. A person who gives one of these confirms it.
SELECT unnest(guesses || value) FROM docdb_store.readings WHERE page_id = %s AND field_id = %s
