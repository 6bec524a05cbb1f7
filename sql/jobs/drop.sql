-- Removes a document's work that nobody is doing. Waiting for the rest could take minutes.
DELETE FROM docdb_store.pending
WHERE ctid IN (SELECT ctid FROM docdb_store.pending WHERE document_id = %s FOR UPDATE SKIP LOCKED)
