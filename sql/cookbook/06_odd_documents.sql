-- The documents that break the most leading rules
SELECT name, count(DISTINCT rule_id) AS rules_broken
FROM latest_rules
CROSS JOIN rule_exceptions(rule_id)
JOIN documents USING (document_id)
WHERE rank <= 50 AND confidence >= 0.9
GROUP BY document_id, name
ORDER BY rules_broken DESC, name
LIMIT 20
