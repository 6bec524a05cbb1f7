-- Locks the pages that a person decides, so that two people take turns, and gives what is known.
SELECT
    page.document_id, page.page_id, page.page_number,
    found.candidate_page_id, coalesce(evidence.alignments, '{}')
FROM docdb_store.identifications AS found
JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.evidence USING (page_id)
WHERE found.page_id = ANY(%s)
ORDER BY page.document_id, page.page_number
FOR NO KEY UPDATE OF found
