-- What a run found for each target, with its rules by level.
SELECT run_id, target, reference_count AS objects, sum(pattern_count) AS patterns,
       sum(rule_count) AS rules, array_agg(rule_count ORDER BY level) AS levels
FROM docdb.run_counts
WHERE run_id = %s
GROUP BY run_id, target, reference_count
ORDER BY target
