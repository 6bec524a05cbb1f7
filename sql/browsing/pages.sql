-- The given pages, or those of a document, each with its answer.
SELECT p.page_id, p.document_id, d.name, p.page_number, p.width, p.height, p.rotation, p.skew,
       p.text_source, c.status, c.template, c.template_id, c.template_page, c.candidate,
       c.confidence, c.runner_up, c.source, d.sha256
FROM docdb.pages AS p
JOIN docdb_store.documents AS d USING (document_id)
LEFT JOIN LATERAL (SELECT * FROM docdb.classifications WHERE page_id = p.page_id OFFSET 0) AS c ON true
WHERE p.page_id = ANY (%(pages)s::bigint[] || ARRAY(
    SELECT page_id FROM docdb_store.pages WHERE document_id = %(document)s
))
ORDER BY array_position(%(pages)s::bigint[], p.page_id), p.page_number
