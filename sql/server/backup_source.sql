-- Which database this is, whether it is empty, and whether it holds a file with any of these hashes.
SELECT database_id::text,
    NOT EXISTS (SELECT FROM docdb_store.documents) AND NOT EXISTS (SELECT FROM docdb_store.templates),
    EXISTS (SELECT FROM docdb_store.documents WHERE sha256 = ANY(%s))
FROM docdb_store.identity
