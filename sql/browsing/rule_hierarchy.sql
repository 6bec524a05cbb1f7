-- The labels depth first, then a run's other targets, with the objects and rules under each.
WITH RECURSIVE tree AS (
    SELECT label, ARRAY[label] AS path FROM docdb.labels WHERE parent IS NULL
    UNION ALL
    SELECT l.label, tree.path || l.label FROM docdb.labels AS l JOIN tree ON l.parent = tree.label
), mined AS (
    SELECT target, coalesce(path, ARRAY[target]) AS path, path IS NULL AS is_outside,
           max(reference_count) AS objects, sum(rule_count) AS rules
    FROM docdb.run_counts LEFT JOIN tree ON label = target
    WHERE run_id = %s
    GROUP BY target, path
)
SELECT path[depth] AS label, depth, bool_or(depth = cardinality(path)) AS is_target,
       coalesce(max(objects) FILTER (WHERE depth = cardinality(path)), sum(objects))::bigint AS objects,
       sum(rules)::bigint AS rules
FROM mined, generate_subscripts(path, 1) AS depth
GROUP BY is_outside, path[:depth], path[depth], depth
ORDER BY is_outside, path[:depth]
