-- A search for a common word walks the documents in the order shown, and stops at a screenful.
CREATE INDEX documents_by_name ON docdb_store.documents (left(name, 200), document_id);
CREATE INDEX documents_by_length ON docdb_store.documents (coalesce(page_count, 0), document_id);
-- The names of the collections, and what came in lately.
CREATE INDEX documents_by_collection ON docdb_store.documents (collection);
CREATE INDEX documents_by_arrival ON docdb_store.documents (ingested_at);
