-- A screenful of violations, the worst first: all, or those of a document, collection, run or rule.
SELECT v.*, d.name, p.page_number
FROM (
    SELECT kind, rule_id, document_id, page_id, block_id, other_document_id, sentence, severity,
           count(*) OVER () AS total
    FROM docdb.violations
    WHERE (%(document_id)s::bigint IS NULL OR document_id = %(document_id)s)
      AND (%(rule_id)s::bigint IS NULL OR rule_id = %(rule_id)s)
      AND (%(run)s::bigint IS NULL OR run_id = %(run)s)
      AND (%(collection)s::text IS NULL OR document_id IN (
          SELECT document_id FROM docdb_store.documents WHERE collection = %(collection)s))
    ORDER BY severity DESC, document_id, rule_id, page_id, block_id
    OFFSET %(offset)s LIMIT %(limit)s
) AS v
JOIN docdb_store.documents AS d USING (document_id)
LEFT JOIN docdb_store.pages AS p USING (page_id)
ORDER BY severity DESC, v.document_id, rule_id, page_id, block_id
