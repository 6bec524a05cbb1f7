-- Makes a run the one with which its collections are checked.
INSERT INTO docdb_store.pins (collection, run_id)
SELECT each.collection, run_id FROM docdb_store.runs, unnest(collections) AS each (collection)
WHERE run_id = %s FOR KEY SHARE OF runs
ON CONFLICT (collection) DO UPDATE SET run_id = excluded.run_id
