-- What waits for a person. The outer joins drop out of a query that does not ask for the collection.
-- NOT IN hashes the unfinished documents; NOT EXISTS would loop over a backlog that the planner
-- has not heard of yet.

CREATE OR REPLACE VIEW docdb_store.review_queue AS
SELECT answer.page_id, answer.document_id, answer.status, document.collection
FROM docdb_store.answers AS answer
LEFT JOIN docdb_store.documents AS document USING (document_id)
WHERE answer.status IN ('ambiguous', 'unknown') AND answer.source <> 'person'
  AND answer.document_id NOT IN (SELECT document_id FROM docdb_store.documents WHERE status <> 'done');

CREATE OR REPLACE VIEW docdb_store.unread_values AS
SELECT entry.page_id, entry.field_id, document.collection
FROM docdb_store.entries AS entry
LEFT JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.documents AS document USING (document_id)
WHERE entry.reason IS NOT NULL AND entry.correction_id IS NULL
  AND entry.page_id NOT IN (
      SELECT page_id FROM docdb_store.pages JOIN docdb_store.documents USING (document_id)
      WHERE status <> 'done'
  );
