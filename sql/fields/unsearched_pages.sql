-- The template pages whose first example has not been searched for form fields, and those of them
-- whose example is a PDF that was kept.
SELECT
    template_id,
    array_agg(template_page_id),
    array_agg(template_page_id ORDER BY page_number) FILTER (WHERE has_original)
FROM docdb_store.template_pages AS page, LATERAL (
    SELECT original IS NOT NULL AS has_original
    FROM docdb_store.reference_pages JOIN docdb_store.template_examples USING (example_id)
    WHERE template_page_id = page.template_page_id
    ORDER BY reference_id
    LIMIT 1
) AS example
WHERE template_page_id NOT IN (SELECT template_page_id FROM docdb_store.searched_examples)
GROUP BY template_id
ORDER BY template_id
