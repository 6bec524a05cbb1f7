-- Rules, and the objects that follow or break them.

CREATE OR REPLACE VIEW docdb.rules AS
SELECT r.rule_id, r.run_id, runs.collection, r.rule_key, r.rank, r.target, r.level,
       r.antecedent, r.consequent, r.sentence,
       r.support_count::float8 / r.reference_count AS support,
       r.support_count::float8 / r.antecedent_count AS confidence,
       r.baseline,
       r.support_count::float8 / r.antecedent_count / nullif(r.baseline, 0) AS lift,
       r.support_count, r.antecedent_count, r.reference_count, r.modalities,
       E'SELECT count(pattern.block_ids) AS support_count,\n'
       '       count(antecedent.block_ids) AS antecedent_count,\n'
       '       count(*) AS reference_count\n' || docdb.objects_sql(r.rule_id, r.run_id) AS sql,
       r.ancestor, r.ancestor_id, r.document_count, r.p_value, r.antecedent_document_count, r.scope
FROM docdb_store.rules AS r
JOIN docdb_store.runs USING (run_id);

CREATE OR REPLACE VIEW docdb.latest_rules AS
SELECT * FROM docdb.rules
WHERE run_id IN (SELECT max(run_id) FROM docdb_store.runs GROUP BY collection)
ORDER BY run_id, rank;

COMMENT ON VIEW docdb.rules IS 'The rules of each run.';
COMMENT ON VIEW docdb.latest_rules IS 'The rules of each collection''s newest run, the best first.';

DO $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT format('COMMENT ON COLUMN docdb.%I.%I IS %L', view_name, column_name, meaning)
        FROM unnest(ARRAY['rules', 'latest_rules']) AS view_name, (VALUES
            ('rule_id', 'Identifies the rule.'),
            ('run_id', 'The run that found it.'),
            ('collection', 'The collection of that run.'),
            ('rule_key', 'The same for the same rule at the same level in any run.'),
            ('rank', 'Its place in its run, from 1: the most worth reading first.'),
            ('target', 'The label or template of the reference object, A.'),
            ('level', 'How finely the other objects'' labels are read; 1 is the root, and holds the rules of one object.'),
            ('antecedent', 'The condition, as a Prolog conjunction. Different variables are different objects.'),
            ('consequent', 'What then holds, as a Prolog conjunction.'),
            ('sentence', 'The rule in plain English.'),
            ('support', 'support_count over reference_count.'),
            ('confidence', 'support_count over antecedent_count.'),
            ('baseline', 'The highest confidence among its generalisations and the same rule on the objects of other labels.'),
            ('lift', 'confidence over baseline; null if that is 0.'),
            ('support_count', 'Objects of the target that match both sides.'),
            ('antecedent_count', 'Objects of the target that match the antecedent.'),
            ('reference_count', 'Objects of the target.'),
            ('modalities', 'What it speaks of: geometry, relation, text, structure, form, field, property, user.'),
            ('sql', 'A query that recounts the rule on the facts of its run.'),
            ('ancestor', 'The same rule at the level above, in Prolog; null at level 1.'),
            ('ancestor_id', 'That rule, if the run kept it.'),
            ('document_count', 'Documents with an object that matches both sides.'),
            ('p_value', 'The chance of beating the baseline so far in so many documents, corrected for the rules tried. Null in runs of docdb 0.1.'),
            ('antecedent_document_count', 'Documents with an object that matches the antecedent. Null in runs of docdb 0.1.'),
            ('scope', 'The part of the collection to which its matches are confined, if there is one.')
        ) AS meanings (column_name, meaning)
    LOOP
        EXECUTE statement;
    END LOOP;
END $$;

CREATE OR REPLACE FUNCTION docdb.rule_matches(rule_id bigint)
RETURNS TABLE (document_id bigint, page_id bigint, block_id bigint, block_ids bigint[])
LANGUAGE sql STABLE AS $$
    SELECT o.document_id, o.page_id, o.block_id, o.block_ids
    FROM docdb.rules AS r, docdb.rule_objects(r.rule_id, r.run_id) AS o
    WHERE r.rule_id = $1 AND o.holds
$$;

COMMENT ON FUNCTION docdb.rule_matches IS 'The reference objects of which a rule holds. block_ids has the blocks of A, B, ... in one match.';

CREATE OR REPLACE FUNCTION docdb.rule_exceptions(rule_id bigint)
RETURNS TABLE (document_id bigint, page_id bigint, block_id bigint, block_ids bigint[])
LANGUAGE sql STABLE AS $$
    SELECT o.document_id, o.page_id, o.block_id, o.block_ids
    FROM docdb.rules AS r, docdb.rule_objects(r.rule_id, r.run_id) AS o
    WHERE r.rule_id = $1 AND NOT o.holds
$$;

COMMENT ON FUNCTION docdb.rule_exceptions IS 'The reference objects that meet a rule''s antecedent but not its consequent. block_ids has the blocks of one match of the antecedent.';
