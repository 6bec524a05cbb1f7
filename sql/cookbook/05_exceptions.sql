-- The blocks that break the most confident rules
SELECT sentence, name, page_number, left(text, 60) AS text
FROM (
    SELECT rule_id, sentence FROM latest_rules
    WHERE confidence < 1 AND target IN (SELECT label FROM labels)
    ORDER BY confidence DESC, rank
    LIMIT 5
) AS rule
CROSS JOIN rule_exceptions(rule_id) AS exception
JOIN blocks USING (block_id, document_id)
JOIN documents USING (document_id)
ORDER BY sentence, name, page_number
