-- The pages that neither a template nor a person knows, in order. Each says whether the printed
-- page before it in its document is one of them too.
WITH printed AS (
    SELECT
        document_id, document.name, page_id, page.page_number, document.page_count,
        answer.status = 'unknown' AND answer.source <> 'person' AS is_unknown
    FROM docdb_store.answers AS answer
    JOIN docdb_store.pages AS page USING (page_id, document_id)
    JOIN docdb_store.documents AS document USING (document_id)
    WHERE document.status = 'done' AND answer.status <> 'blank'
        AND (%(collection)s::text IS NULL OR document.collection = %(collection)s)
)
SELECT document_id, name, page_id, page_number, page_count, follows
FROM (
    SELECT *, lag(is_unknown, 1, false) OVER (PARTITION BY document_id ORDER BY page_number) AS follows
    FROM printed
) AS page
WHERE is_unknown
ORDER BY document_id, page_number
