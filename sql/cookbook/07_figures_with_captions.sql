-- Figures with their captions, from the matches of a rule
SELECT name, page_number, caption.text
FROM latest_rules
CROSS JOIN rule_matches(rule_id) AS match
JOIN blocks AS caption ON caption.block_id = match.block_ids[2]
JOIN documents ON documents.document_id = match.document_id
WHERE antecedent = 'is_a(A, figure)' AND consequent = 'on_top(A, B), is_a(B, caption)'
ORDER BY name, page_number, reading_order
