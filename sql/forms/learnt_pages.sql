-- The templates that already have a reference from these pages of a file.
SELECT reference.page_number, template.name
FROM {store}.template_examples AS example
JOIN {store}.reference_pages AS reference USING (example_id)
JOIN {store}.templates AS template USING (template_id)
WHERE example.sha256 = %s
