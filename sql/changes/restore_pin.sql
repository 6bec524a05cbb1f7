-- Pins for a collection the run that was pinned before a change, or none.
MERGE INTO docdb_store.pins
USING (SELECT %(collection)s::text, %(saved)s::bigint) AS earlier (collection, run_id)
ON pins.collection = earlier.collection
WHEN MATCHED AND earlier.run_id IS NULL THEN DELETE
WHEN MATCHED THEN UPDATE SET run_id = earlier.run_id
WHEN NOT MATCHED AND earlier.run_id IS NOT NULL THEN INSERT VALUES (earlier.collection, earlier.run_id)
