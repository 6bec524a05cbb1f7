-- The picture of a template page on which boxes are drawn, and where it came from.
SELECT image, CASE WHEN NOT is_redrawn THEN example.original END, reference.page_number, rotation, skew
FROM docdb_store.reference_pages AS reference
JOIN docdb_store.template_examples AS example USING (example_id)
WHERE template_page_id = %s
ORDER BY reference_id
LIMIT 1
