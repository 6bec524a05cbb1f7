-- Takes out of a run's sentences the scopes that name one of some values.
WITH scoped AS (
    SELECT rule_id, ' (' || scope || ')' AS remark
    FROM docdb_store.rules AS r
    JOIN docdb_store.fact_properties AS p ON (p.run_id, p.property_id) = (r.run_id, r.scope_property_id)
    JOIN unnest(%(predicates)s::text[], %(values)s::text[]) AS lost (predicate, value) USING (predicate, value)
    WHERE r.run_id = %(run)s
)
UPDATE docdb_store.rules
SET sentence = replace(sentence, remark, ''), scope = NULL, scope_property_id = NULL
FROM scoped WHERE scoped.rule_id = rules.rule_id
