-- The documents that ids, names or paths mean, within a collection. Null chooses all.
WITH named AS (
    SELECT given, document_id
    FROM unnest(%(names)s::text[], %(paths)s::text[]) AS choice (given, path)
    JOIN docdb_store.document_files USING (path)
    UNION
    SELECT given, document_id
    FROM unnest(%(names)s::text[]) AS given
    JOIN docdb_store.documents ON name = given
    UNION
    SELECT document_id::text, document_id FROM unnest(%(ids)s::bigint[]) AS document_id
)
SELECT given, document_id
FROM docdb_store.documents
LEFT JOIN named USING (document_id)
WHERE (given IS NOT NULL OR %(names)s::text[] IS NULL)
    AND (%(collection)s::text IS NULL OR collection = %(collection)s)
ORDER BY document_id
