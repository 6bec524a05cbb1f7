-- Removes those of the given originals that no document has any more.
DELETE FROM docdb_store.originals AS original
WHERE sha256 = ANY(%s)
    AND NOT EXISTS (SELECT FROM docdb_store.documents WHERE sha256 = original.sha256)
