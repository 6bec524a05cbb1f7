-- What waits for a person. The outer joins drop out of a query that does not ask for the collection,
-- and the unfinished documents that are left out are few and have an index.

CREATE OR REPLACE VIEW docdb_store.review_queue AS
SELECT answer.page_id, answer.document_id, answer.status, document.collection
FROM docdb_store.answers AS answer
LEFT JOIN docdb_store.documents AS document USING (document_id)
WHERE answer.status IN ('ambiguous', 'unknown') AND answer.source <> 'person' AND NOT EXISTS (
    SELECT FROM docdb_store.documents AS d
    WHERE d.document_id = answer.document_id AND d.status <> 'done'
);

CREATE OR REPLACE VIEW docdb_store.unread_values AS
SELECT entry.page_id, entry.field_id, document.collection
FROM docdb_store.entries AS entry
LEFT JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.documents AS document USING (document_id)
WHERE entry.status = 'unreadable' AND entry.reason IS NOT NULL  -- the second suits a partial index
  AND NOT EXISTS (
    SELECT FROM docdb_store.pages AS p JOIN docdb_store.documents AS d USING (document_id)
    WHERE p.page_id = entry.page_id AND d.status <> 'done'
);
