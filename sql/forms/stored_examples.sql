-- Stored pages, grouped by their documents, to learn a template from.
SELECT
    document_id, document.name, document.sha256,
    json_agg(json_build_array(page_number, rotation, skew) ORDER BY page_number)
FROM docdb_store.pages
JOIN docdb_store.documents AS document USING (document_id)
WHERE page_id = ANY(%(page_ids)s)
GROUP BY document_id, document.name, document.sha256
ORDER BY min(array_position(%(page_ids)s::bigint[], page_id))
