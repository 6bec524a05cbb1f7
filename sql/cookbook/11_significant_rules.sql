-- The rules that chance does not explain, with the part in which each holds
SELECT sentence, document_count, antecedent_document_count, p_value, scope
FROM latest_rules
WHERE p_value <= 0.05
ORDER BY collection, rank
LIMIT 20
