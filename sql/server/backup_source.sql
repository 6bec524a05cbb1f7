-- Which database this is, and whether it is empty.
SELECT database_id::text,
    NOT EXISTS (SELECT FROM docdb_store.documents) AND NOT EXISTS (SELECT FROM docdb_store.templates)
FROM docdb_store.identity
