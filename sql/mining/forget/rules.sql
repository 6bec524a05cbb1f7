-- Removes some values from a run, with the patterns, rules and violations that mention them.
-- `masks` match their literals in Prolog, said of any variable.
WITH lost AS (
    SELECT * FROM unnest(%(predicates)s::text[], %(values)s::text[]) AS each (predicate, value)
), properties AS (
    DELETE FROM docdb_store.fact_properties
    WHERE run_id = %(run)s AND (predicate, value) IN (TABLE lost)
), literals AS (
    DELETE FROM docdb_store.literals
    WHERE run_id = %(run)s AND (predicate, value) IN (TABLE lost)
    RETURNING literal_id
), rules AS (
    DELETE FROM docdb_store.rules
    WHERE run_id = %(run)s AND literal_ids && ARRAY(TABLE literals)
    RETURNING rule_id
), violations AS (
    DELETE FROM docdb_store.violations WHERE rule_id IN (TABLE rules)
), spellings AS (
    DELETE FROM docdb_store.spellings WHERE run_id = %(run)s AND ('has_term', term) IN (TABLE lost)
)
DELETE FROM docdb_store.patterns
WHERE run_id = %(run)s AND pattern LIKE ANY (%(masks)s::text[])
