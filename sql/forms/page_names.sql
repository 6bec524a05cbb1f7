-- What each template page is called.
SELECT template_page_id, template_id, template.name, page_number
FROM {store}.template_pages
JOIN {store}.templates AS template USING (template_id)
ORDER BY template_page_id
