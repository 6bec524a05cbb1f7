-- Some pages in the given order, each with its answer.
SELECT p.page_id, p.document_id, d.name, d.collection, d.sha256, p.page_number, p.width, p.height,
       p.rotation, p.skew, p.text_source, p.unread_share, c.status, c.template, c.template_id,
       c.template_page, c.candidate, c.confidence, c.runner_up, c.source
FROM unnest(%s::bigint[]) WITH ORDINALITY AS chosen (page_id, place)
JOIN docdb.pages AS p USING (page_id)
JOIN docdb_store.documents AS d USING (document_id)
LEFT JOIN LATERAL (SELECT * FROM docdb.classifications WHERE page_id = p.page_id OFFSET 0) AS c ON true
ORDER BY place
