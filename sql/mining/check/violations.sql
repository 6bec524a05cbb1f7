-- The violations of some documents, the worst first.
SELECT d.name, p.page_number, v.sentence, v.severity, v.rule_id, v.document_id, v.page_id, v.block_id,
       v.kind
FROM docdb.violations AS v
JOIN docdb.documents AS d USING (document_id)
LEFT JOIN docdb.pages AS p USING (page_id)
WHERE v.document_id = ANY (%s)
ORDER BY v.severity DESC, d.name, v.document_id, v.rule_id, v.page_id, v.sentence
