-- Has a run's sentences show a stem in place of a word.
WITH rules AS (
    UPDATE docdb_store.rules SET sentence = replace(sentence, %(word)s, %(term)s)
    WHERE run_id = %(run)s AND strpos(sentence, %(word)s) > 0
)
UPDATE docdb_store.violations SET sentence = replace(sentence, %(word)s, %(term)s)
WHERE run_id = %(run)s AND strpos(sentence, %(word)s) > 0
