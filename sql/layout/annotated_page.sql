-- The stored pages that an annotated image shows: by the start of a hash, or else by name.
SELECT p.page_id, p.document_id, p.width, p.height, p.rotation, p.skew, d.name, d.sha256, d.language
FROM docdb_store.documents AS d
JOIN docdb_store.pages AS p ON p.document_id = d.document_id AND p.page_number = %(page)s
WHERE d.status = 'done'
  AND d.collection = coalesce(%(collection)s, d.collection)
  AND coalesce(starts_with(d.sha256, %(sha256)s), d.name = %(name)s)
