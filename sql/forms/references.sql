-- A template page's first references, in order.
SELECT page_number, image, is_unfilled
FROM {store}.reference_pages
WHERE template_page_id = %s
ORDER BY reference_id
LIMIT %s
