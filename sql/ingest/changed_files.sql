-- The positions, from 1, of the files that a collection does not have with that stamp.
-- Given a password, files that failed to open are worth another try.
SELECT position
FROM unnest(%(paths)b::text[], %(stamps)b::text[]) WITH ORDINALITY AS found (path, stamp, position)
WHERE NOT EXISTS (
    SELECT
    FROM docdb_store.document_files AS known
    JOIN docdb_store.documents USING (document_id)
    WHERE known.path = found.path
        AND known.stamp = found.stamp
        AND collection = %(collection)s
        AND NOT (%(has_password)s AND page_count IS NULL)
)
ORDER BY position
