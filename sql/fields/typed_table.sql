-- A template's view in the order of its pages, for one collection or for all.
SELECT {columns}
FROM {view}
WHERE {collection}::text IS NULL OR document_id IN (
    SELECT document_id FROM docdb_store.documents WHERE collection = {collection}
)
ORDER BY document_id, first_page
