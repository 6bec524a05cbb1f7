-- Some rules, in the given order.
SELECT rule_id, run_id, rank, sentence, target, level, support, confidence, baseline, lift,
       support_count, antecedent_count, reference_count, document_count, modalities,
       antecedent, consequent, ancestor, ancestor_id, p_value, antecedent_document_count
FROM unnest(%s::bigint[]) WITH ORDINALITY AS chosen (rule_id, place)
JOIN docdb.rules USING (rule_id)
ORDER BY place
