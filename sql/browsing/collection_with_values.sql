-- A collection that has documents and learnt fields, or else that of the newest value.
SELECT coalesce(
    (SELECT min(collection) FROM docdb_store.fields AS field
     WHERE EXISTS (SELECT FROM docdb_store.documents WHERE collection = field.collection)),
    (SELECT collection FROM docdb_store.readings JOIN docdb_store.documents USING (document_id)
     ORDER BY page_id DESC LIMIT 1)
)
