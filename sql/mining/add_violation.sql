-- Stores a violation, unless its document was deleted during the check.
INSERT INTO docdb_store.violations (rule_id, run_id, page_id, block_id, severity, sentence, document_id)
SELECT %s, %s, %s, %s, %s, %s, document_id FROM docdb_store.documents WHERE document_id = %s
FOR KEY SHARE
