-- Stores the objects of a run with their properties.
INSERT INTO docdb_store.fact_objects (run_id, document_id, page_id, block_id, object_id, properties)
SELECT %s, document_id, page_id, block_id, object_id, properties
FROM pg_temp.held JOIN pg_temp.objects USING (object_id)
