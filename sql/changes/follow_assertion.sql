-- An assertion that is stated again has a new id, which its history takes over.
UPDATE docdb_store.changes SET reference = %s WHERE starts_with(kind, 'assertion') AND reference = %s
