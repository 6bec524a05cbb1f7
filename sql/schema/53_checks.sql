-- What `check` found, and which documents it has seen.

CREATE OR REPLACE VIEW docdb.violations AS
SELECT v.rule_id, v.document_id, v.page_id, v.block_id, v.sentence, v.severity, v.run_id, v.checked_at,
       v.kind, v.other_document_id
FROM (
    SELECT rule_id, document_id, page_id, block_id, sentence, severity, run_id, checked_at, kind,
           other_document_id
    FROM docdb_store.violations
    UNION ALL  -- assertions are kept up to date as values change, and need no check
    SELECT NULL, f.document_id, f.page_id, NULL, format('Not so here: %s (%s).', f.condition, f.detail),
           1, NULL, c.checked_at, 'assertion', NULL
    FROM docdb.failed_assertions AS f
    LEFT JOIN docdb_store.checks AS c USING (document_id)
) AS v
JOIN docdb_store.documents AS d ON d.document_id = v.document_id AND d.status = 'done'
ORDER BY v.severity DESC, v.document_id;

COMMENT ON VIEW docdb.violations IS 'What the latest check of each document found, and the assertions that fail now: a row for each cause, the worst first.';
COMMENT ON COLUMN docdb.violations.rule_id IS 'The rule that is broken; null for the other kinds.';
COMMENT ON COLUMN docdb.violations.document_id IS 'The document at fault.';
COMMENT ON COLUMN docdb.violations.page_id IS 'The page; null if it is about the whole document.';
COMMENT ON COLUMN docdb.violations.block_id IS 'The block; null if it is about a page or a document.';
COMMENT ON COLUMN docdb.violations.sentence IS 'What is wrong, in plain English.';
COMMENT ON COLUMN docdb.violations.severity IS 'How sure it is, 0 to 1: the lower bound of a rule''s confidence, and 1 for the other kinds.';
COMMENT ON COLUMN docdb.violations.run_id IS 'The run of the rule.';
COMMENT ON COLUMN docdb.violations.checked_at IS 'When it was found; for an assertion, the document''s latest check, if any.';
COMMENT ON COLUMN docdb.violations.kind IS 'rule, incomplete_part, duplicate or assertion.';
COMMENT ON COLUMN docdb.violations.other_document_id IS 'For a duplicate, the document that it repeats.';

CREATE OR REPLACE VIEW docdb.checks AS
SELECT d.document_id, d.collection,
       CASE WHEN c.checked_at IS NULL THEN 'not checked'
            WHEN EXISTS (SELECT FROM docdb.violations AS v WHERE v.document_id = d.document_id)
                THEN 'violations'
            ELSE 'clean' END AS status,
       c.run_id, c.checked_at
FROM docdb_store.documents AS d
LEFT JOIN docdb_store.checks AS c ON c.document_id = d.document_id AND d.status = 'done';

COMMENT ON VIEW docdb.checks IS 'The latest check of each document, finished or not.';
COMMENT ON COLUMN docdb.checks.document_id IS 'The document.';
COMMENT ON COLUMN docdb.checks.collection IS 'Its collection.';
COMMENT ON COLUMN docdb.checks.status IS 'clean, violations or not checked.';
COMMENT ON COLUMN docdb.checks.run_id IS 'The run whose rules were applied; null if none were.';
COMMENT ON COLUMN docdb.checks.checked_at IS 'When.';
