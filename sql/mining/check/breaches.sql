-- For each document among a run's facts, its objects that break a rule.
SELECT document_id, array_agg(page_id ORDER BY page_id, block_id), array_agg(block_id ORDER BY page_id, block_id)
FROM docdb.rule_objects(%s, %s)
WHERE NOT holds
GROUP BY document_id
