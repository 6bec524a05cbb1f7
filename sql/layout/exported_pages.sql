-- The pages of a collection or of all; if asked, only those with a person's label.
SELECT p.page_id, p.document_id, p.page_number, p.width, p.height, p.rotation, p.skew,
       d.name, d.sha256
FROM docdb_store.documents AS d
JOIN docdb_store.pages AS p USING (document_id)
WHERE d.status = 'done'
  AND d.collection = coalesce(%(collection)s, d.collection)
  AND (NOT %(corrected)s OR p.page_id IN (
      SELECT page_id FROM docdb_store.blocks WHERE label_source = 'person'
  ))
ORDER BY p.document_id, p.page_number
