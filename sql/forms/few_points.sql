-- Each template page's points in pgvector's binary form, end to end; nothing if there are too many.
SELECT template_page_id, string_agg(vector_send(descriptor), '')
FROM {store}.reference_points
WHERE (SELECT count(*) FROM {store}.reference_pages) <= %s
GROUP BY template_page_id
ORDER BY template_page_id
