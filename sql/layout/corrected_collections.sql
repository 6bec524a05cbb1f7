-- The collections, of all or of one, in which a block has a person's label. One whose corrections
-- were all taken back since its last training is listed too.
SELECT collection
FROM (
    SELECT collection FROM docdb_store.documents
    WHERE status = 'done'
      AND document_id IN (SELECT document_id FROM docdb_store.blocks WHERE label_source = 'person')
    UNION
    SELECT collection FROM docdb_store.label_models
) AS corrected
WHERE collection = coalesce(%s, collection)
ORDER BY collection
