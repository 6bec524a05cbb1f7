-- What lies under a title, from the coarsest level to the finest
SELECT run_id, level, pattern, support
FROM patterns
WHERE run_id IN (SELECT run_id FROM latest_rules)
  AND pattern ~ '^is_a\(A, title\), on_top\(A, B\), is_a\(B, \w+\)$'
ORDER BY run_id, level, support DESC
