-- A screenful of the documents that pass a filter, and how many do. IS TRUE has the order taken from
-- its index: sorting would work out the key of every name.
WITH passing AS MATERIALIZED (SELECT document_id {passing})
SELECT ARRAY(
           SELECT document_id FROM docdb_store.documents
           WHERE (document_id IN (TABLE passing)) IS TRUE {screenful}
       ),
       (SELECT count(*) FROM passing)
