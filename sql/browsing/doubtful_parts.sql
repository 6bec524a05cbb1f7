-- The parts whose start waits for a person. One who has just spoken is not asked again while the
-- document waits to be split anew.
SELECT part_id FROM docdb_store.parts AS part
JOIN docdb_store.documents USING (document_id)
WHERE is_doubtful AND status = 'done'
  AND (%(collection)s::text IS NULL OR collection = %(collection)s)
  AND NOT EXISTS (SELECT FROM docdb_store.boundaries WHERE page_id = part.part_id)
ORDER BY part_id
