-- A rule's literals, and the queries that find its objects among a run's facts.

CREATE OR REPLACE VIEW docdb.rule_literals AS
SELECT r.rule_id,
       CASE WHEN each.place <= r.antecedent_size THEN 'antecedent' ELSE 'consequent' END AS side,
       each.place::integer AS position, l.predicate, l.subject, l.object, l.value
FROM docdb_store.rules AS r
CROSS JOIN unnest(r.literal_ids) WITH ORDINALITY AS each (literal_id, place)
JOIN docdb_store.literals AS l ON (l.run_id, l.literal_id) = (r.run_id, each.literal_id);

COMMENT ON VIEW docdb.rule_literals IS 'The literals of each rule, one a row.';
COMMENT ON COLUMN docdb.rule_literals.rule_id IS 'The rule.';
COMMENT ON COLUMN docdb.rule_literals.side IS 'antecedent or consequent.';
COMMENT ON COLUMN docdb.rule_literals.position IS 'Its place in the rule, from 1; the consequent counts on from the antecedent.';
COMMENT ON COLUMN docdb.rule_literals.predicate IS 'Such as is_a, has_term or on_top.';
COMMENT ON COLUMN docdb.rule_literals.subject IS 'The variable of which it speaks; A is the reference object.';
COMMENT ON COLUMN docdb.rule_literals.object IS 'The second variable of a relation; otherwise null.';
COMMENT ON COLUMN docdb.rule_literals.value IS 'The label, term or bin; null for a relation.';

-- Each object after A is fetched through its first relation. The LIMIT on that step fixes the
-- order of the joins, which the planner cannot find for a run that is newer than its statistics.
CREATE OR REPLACE FUNCTION docdb.embedding_sql(rule_id bigint, sides text[], run_id bigint)
RETURNS text LANGUAGE plpgsql STABLE AS $$
DECLARE
    literal record;
    objects text[] := '{a}';
    pairs text[] := '{}';
    sources text[] := '{}';
    conditions text[] := '{}';
    pair text;
BEGIN
    FOR literal IN
        SELECT l.predicate, l.value, l.object IS NOT NULL AS is_relation,
               l.subject > l.object AS is_reversed,
               lower(least(l.subject, l.object)) AS near, lower(greatest(l.subject, l.object)) AS far
        FROM docdb.rule_literals AS l
        WHERE l.rule_id = $1 AND l.side = ANY (sides) AND l.position > 1
        ORDER BY l.position
    LOOP
        IF NOT literal.is_relation THEN
            conditions := conditions || format(
                '(SELECT docdb.property_id(%s, %L, %L)) = ANY (%s.properties)',
                run_id, literal.predicate, coalesce(literal.value, ''), literal.near);
            CONTINUE;
        END IF;
        pair := literal.near || '_' || literal.far;
        IF pair <> ALL (pairs) THEN
            pairs := pairs || pair;
            sources := sources || format('docdb.fact_pairs AS %s', pair);
            conditions := conditions || format(
                '(%1$s.run_id, %1$s.document_id, %1$s.object_id) = (%2$s.run_id, %2$s.document_id, %2$s.object_id)',
                pair, literal.near);
            IF literal.far = ANY (objects) THEN
                conditions := conditions || format('%s.other_id = %s.object_id', pair, literal.far);
            ELSE
                sources := sources || format(
                    'LATERAL (SELECT * FROM docdb.fact_objects WHERE (run_id, document_id, object_id)'
                    ' = (%1$s.run_id, %1$s.document_id, %1$s.other_id) LIMIT 1) AS %2$s',
                    pair, literal.far);
                conditions := conditions || format(
                    '%s.object_id NOT IN (%s.object_id)',
                    literal.far, array_to_string(objects, '.object_id, '));
                objects := objects || literal.far;
            END IF;
        END IF;
        conditions := conditions || format(
            '%s.mask & (SELECT docdb.relation_bit(%s, %L%s)) <> 0',
            pair, run_id, literal.predicate, CASE WHEN literal.is_reversed THEN ', reversed => true' END);
    END LOOP;
    RETURN concat_ws(
        E'\n    ',
        format('SELECT ARRAY[%s.block_id] AS block_ids', array_to_string(objects, '.block_id, ')),
        'FROM ' || nullif(array_to_string(sources, E',\n         '), ''),
        'WHERE ' || nullif(array_to_string(conditions, E'\n      AND '), ''),
        'LIMIT 1');
END $$;

COMMENT ON FUNCTION docdb.embedding_sql IS 'A part of objects_sql: the subquery that finds one match of some sides of a rule for the object a.';

CREATE OR REPLACE FUNCTION docdb.objects_sql(rule_id bigint, run_id bigint)
RETURNS text LANGUAGE sql STABLE AS $$
    SELECT format(
$query$FROM docdb.fact_objects AS a
LEFT JOIN LATERAL (
    %3$s
) AS antecedent ON true
LEFT JOIN LATERAL (
    %4$s
) AS pattern ON true
WHERE a.run_id = %1$s AND (SELECT docdb.property_id(%1$s, 'is_a', %2$L)) = ANY (a.properties)$query$,
        run_id, l.value,
        docdb.embedding_sql($1, '{antecedent}', run_id),
        docdb.embedding_sql($1, '{antecedent,consequent}', run_id))
    FROM docdb.rule_literals AS l
    WHERE l.rule_id = $1 AND l.position = 1
$$;

COMMENT ON FUNCTION docdb.objects_sql IS 'The FROM and WHERE clauses that try a rule on each object of its target, among the facts of a run.';

CREATE OR REPLACE FUNCTION docdb.rule_objects(rule_id bigint, run_id bigint)
RETURNS TABLE (document_id bigint, page_id bigint, block_id bigint, block_ids bigint[], holds boolean)
LANGUAGE plpgsql STABLE AS $$
DECLARE
    objects text := docdb.objects_sql(rule_id, run_id);
BEGIN
    IF objects IS NOT NULL THEN
        RETURN QUERY EXECUTE
            'SELECT a.document_id, a.page_id, a.block_id,'
            ' coalesce(pattern.block_ids, antecedent.block_ids), pattern.block_ids IS NOT NULL '
            || objects || ' AND antecedent.block_ids IS NOT NULL';
    END IF;
END $$;

COMMENT ON FUNCTION docdb.rule_objects IS 'The objects that meet a rule''s antecedent among the facts of any run, and whether the rule holds of each. block_ids has the blocks of A, B, ... in one match.';
