-- Gives a run the dictionaries, phrases and cuts of another.
WITH terms AS (
    INSERT INTO docdb_store.dictionaries (run_id, label, term, score)
    SELECT %(run)s, label, term, score FROM docdb_store.dictionaries WHERE run_id = %(like)s
), phrases AS (
    INSERT INTO docdb_store.phrases (run_id, phrase)
    SELECT %(run)s, phrase FROM docdb_store.phrases WHERE run_id = %(like)s
)
INSERT INTO docdb_store.cuts (run_id, predicate, name, kind, cut)
SELECT %(run)s, predicate, name, kind, cut FROM docdb_store.cuts WHERE run_id = %(like)s
