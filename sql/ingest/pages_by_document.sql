-- The numbers of the given pages, for each document that could be read the last time.
SELECT document_id, array_agg(page_number ORDER BY page_number)
FROM docdb_store.pages
JOIN docdb_store.documents USING (document_id)
WHERE page_id = ANY(%s::bigint[]) AND error IS NULL
GROUP BY document_id
