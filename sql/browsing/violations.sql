-- A screenful of violations, the worst first: all, or those of a document or of a rule.
SELECT v.*, d.name, p.page_number
FROM (
    SELECT rule_id, document_id, page_id, block_id, sentence, severity, count(*) OVER () AS total
    FROM docdb_store.violations
    WHERE (%(document)s::bigint IS NULL OR document_id = %(document)s)
      AND (%(rule)s::bigint IS NULL OR rule_id = %(rule)s)
    ORDER BY severity DESC, document_id, rule_id, page_id, block_id
    OFFSET %(offset)s LIMIT %(limit)s
) AS v
JOIN docdb_store.documents AS d USING (document_id)
LEFT JOIN docdb_store.pages AS p USING (page_id)
ORDER BY severity DESC, v.document_id, rule_id, page_id, block_id
