-- Makes a run the one with which its collections are checked.
INSERT INTO docdb_store.pins (collection, run_id)
SELECT unnest(collections), run_id FROM docdb_store.runs WHERE run_id = %s FOR KEY SHARE
ON CONFLICT (collection) DO UPDATE SET run_id = excluded.run_id
