-- Gives a template one more page.
INSERT INTO {store}.template_pages (template_id, page_number, version)
SELECT %(template_id)s, coalesce(max(page_number), 0) + 1, 0
FROM {store}.template_pages
WHERE template_id = %(template_id)s
RETURNING template_page_id
