-- Each collection, or one, with its documents that have a person's label.
SELECT collection, array_agg(document_id ORDER BY name, sha256)
FROM docdb_store.documents
WHERE status = 'done'
  AND collection = coalesce(%(collection)s, collection)
  AND document_id IN (SELECT document_id FROM docdb_store.blocks WHERE label_source = 'person')
GROUP BY collection
ORDER BY collection
