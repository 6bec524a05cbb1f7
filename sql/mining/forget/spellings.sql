-- Drops the words shown for stems that only the given documents spell so, and returns them.
DELETE FROM docdb_store.spellings
WHERE NOT docdb_store.holds_term(term, %(documents)s, word)
RETURNING run_id, term, word
