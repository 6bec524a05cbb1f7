-- Why a page got its answer, with what is needed to show that on the upright page.
SELECT
    answer.template_page_id, template.name, answer.template_page,
    coalesce(decision.alignment, evidence.alignments -> answer.template_page_id::text),
    evidence.regions,
    page.width, page.height, page.rotation, page.skew
FROM docdb_store.answers AS answer
JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.templates AS template USING (template_id)
LEFT JOIN docdb_store.evidence USING (page_id)
LEFT JOIN docdb_store.decisions AS decision
    ON decision.page_id = answer.page_id AND decision.is_current
WHERE answer.page_id = %s
