-- The numbers of the given pages, by document.
SELECT document_id, array_agg(page_number ORDER BY page_number)
FROM docdb_store.pages
WHERE page_id = ANY(%s::bigint[])
GROUP BY document_id
