-- The most typical terms of each label
SELECT run_id, label, (array_agg(term ORDER BY score DESC, term))[1:8] AS terms
FROM dictionaries
WHERE run_id IN (SELECT run_id FROM latest_rules)
GROUP BY run_id, label
ORDER BY run_id, label
