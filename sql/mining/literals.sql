-- The literals of a run's rules.
SELECT literal_id, predicate, subject, object, value FROM docdb_store.literals WHERE run_id = %s
