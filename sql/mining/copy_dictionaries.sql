-- Gives a run the dictionaries of another.
INSERT INTO docdb_store.dictionaries (run_id, label, term, score)
SELECT %(run)s, label, term, score FROM docdb_store.dictionaries WHERE run_id = %(like)s
