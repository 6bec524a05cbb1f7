-- Stores the assertions that some documents' values break.
INSERT INTO docdb_store.violations (kind, document_id, page_id, severity, sentence)
SELECT 'assertion', document_id, page_id, 1, format('Not so here: %%s (%%s).', condition, detail)
FROM docdb.failed_assertions
WHERE document_id = ANY (%(documents)s)
