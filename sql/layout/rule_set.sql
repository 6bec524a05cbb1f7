-- As one JSON object: the leading rules of each label in a collection's newest run that speak of
-- one or two blocks in some predicates, without their target's literal; the run's bins; the hierarchy.
WITH usable AS (
    SELECT r.run_id, r.target, r.confidence, r.baseline, l.antecedent, l.consequent,
           row_number() OVER (PARTITION BY r.target ORDER BY r.rank) AS place
    FROM docdb.latest_rules AS r
    JOIN docdb.labels ON labels.label = r.target
    CROSS JOIN LATERAL (
        SELECT coalesce(jsonb_agg(literal) FILTER (WHERE side = 'antecedent'), '[]') AS antecedent,
               jsonb_agg(literal) FILTER (WHERE side = 'consequent') AS consequent,
               bool_and(predicate = ANY (%(predicates)s) AND subject <= 'B' AND coalesce(object, '') <= 'B')
                   AS is_usable
        FROM docdb.rule_literals, jsonb_build_array(predicate, subject, object, value) AS literal
        WHERE rule_id = r.rule_id AND (predicate, subject) <> ('is_a', 'A')
    ) AS l
    WHERE r.collection = %(collection)s AND l.is_usable AND l.consequent IS NOT NULL
), bins AS (
    SELECT predicate, jsonb_agg(jsonb_build_array(greatest(low, 0), value) ORDER BY low) AS starts
    FROM docdb.bins WHERE run_id = (SELECT min(run_id) FROM usable)
    GROUP BY predicate
)
SELECT jsonb_build_object(
    'rules', (
        SELECT coalesce(jsonb_agg(to_jsonb(usable) - 'run_id' - 'place'), '[]')
        FROM usable WHERE place <= %(most)s
    ),
    'bins', (SELECT coalesce(jsonb_object_agg(predicate, starts), '{}') FROM bins),
    'parents', (SELECT jsonb_object_agg(label, parent) FROM docdb.labels)
)
