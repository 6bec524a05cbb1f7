-- The names of the collections, by one step in the index for each.
WITH RECURSIVE names (collection) AS (
    SELECT min(collection) FROM docdb_store.documents
    UNION ALL
    SELECT (SELECT min(collection) FROM docdb_store.documents WHERE collection > names.collection)
    FROM names WHERE collection IS NOT NULL
)
SELECT collection FROM names WHERE collection IS NOT NULL
ORDER BY docdb_store.name_order(collection) COLLATE "C"
