-- The map from its template page's image to a page as declared, and the page's pose.
SELECT
    coalesce(decision.alignment, evidence.alignments -> answer.template_page_id::text),
    page.rotation, page.skew
FROM docdb_store.answers AS answer
JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.evidence USING (page_id)
LEFT JOIN docdb_store.decisions AS decision
    ON decision.page_id = answer.page_id AND decision.is_current
WHERE answer.page_id = %s
