-- Some documents in the given order, each with its templates and a page to show for it.
SELECT
    d.document_id, d.name, d.collection, d.status, d.page_count, d.ingested_at,
    coalesce(found.templates, '{}') AS templates,
    (SELECT count(*) FROM docdb_store.review_queue AS q WHERE q.document_id = d.document_id
     AND EXISTS (SELECT FROM docdb_store.templates)) AS pages_to_review,  -- or all would be
    (SELECT count(*) FROM docdb_store.pages AS p JOIN docdb_store.unread_values USING (page_id)
     WHERE p.document_id = d.document_id) AS values_to_review,
    (SELECT count(*) FROM docdb_store.pages AS p
     WHERE p.document_id = d.document_id AND unread_share > 0) AS partly_unread_pages,
    d.error, d.needs_password, d.sha256,
    (SELECT page_id FROM docdb.pages AS p WHERE p.document_id = d.document_id
     ORDER BY page_number LIMIT 1) AS page_id
FROM unnest(%s::bigint[]) WITH ORDINALITY AS chosen (document_id, place)
JOIN docdb_store.documents AS d USING (document_id)
CROSS JOIN LATERAL (
    SELECT array_agg(DISTINCT template) FILTER (WHERE template IS NOT NULL) AS templates
    FROM docdb.classifications AS c WHERE c.document_id = d.document_id
) AS found
ORDER BY place
