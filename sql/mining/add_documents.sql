-- The foreign key's lock makes a deletion of these documents wait until the run is stored, and
-- then remove their facts too.
INSERT INTO docdb_store.run_documents (run_id, document_id)
SELECT %(run)s, unnest(%(documents)s::bigint[])
