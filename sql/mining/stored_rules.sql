-- A run's rules by rank.
SELECT rule_id, replace(sentence, concat(' (', scope, ')'), '') AS sentence,
       support_count, antecedent_count, reference_count, document_count,
       baseline, target, antecedent_size, literal_ids
FROM docdb_store.rules
WHERE run_id = %s
ORDER BY rank
