-- Each collection, or one, with its documents that have a person's label. A collection whose
-- corrections were all taken back is listed while it has a model.
WITH corrected AS (
    SELECT collection, array_agg(document_id ORDER BY name, sha256) AS documents
    FROM docdb_store.documents
    WHERE status = 'done'
      AND document_id IN (SELECT document_id FROM docdb_store.blocks WHERE label_source = 'person')
    GROUP BY collection
)
SELECT collection, coalesce(documents, '{}')
FROM corrected
FULL JOIN (SELECT DISTINCT collection FROM docdb_store.label_models) AS trained USING (collection)
WHERE collection = coalesce(%(collection)s, collection)
ORDER BY collection
