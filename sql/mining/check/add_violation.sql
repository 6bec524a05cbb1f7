-- Stores the breach of a rule, unless a deletion has taken the rule away during the check.
INSERT INTO docdb_store.violations (document_id, page_id, block_id, severity, sentence, rule_id, run_id)
SELECT %s, %s, %s, %s, %s, rule_id, run_id FROM docdb_store.rules WHERE rule_id = %s
