-- A document's pages in order, as their own pixels or a person have it. Nothing if none is in doubt.
SELECT
    found.page_id,
    CASE
        WHEN decision.page_id IS NULL THEN found.status
        WHEN decision.template_page_id IS NULL THEN 'unknown'
        ELSE 'accepted'
    END,
    coalesce(decision.template_page_id, found.candidate_page_id),
    CASE WHEN decision.page_id IS NULL THEN found.confidence ELSE 1 END,
    CASE WHEN decision.page_id IS NULL THEN found.twin_page_ids ELSE '{}' END
FROM docdb_store.identifications AS found
JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.decisions AS decision
    ON decision.page_id = found.page_id AND decision.is_current
WHERE found.document_id = %(document_id)s AND EXISTS (
    SELECT FROM docdb_store.identifications
    WHERE document_id = %(document_id)s AND twin_page_ids <> '{}'
)
ORDER BY page.page_number
