-- Marks template pages as searched, and returns those that still exist and were not already.
INSERT INTO docdb_store.searched_examples
SELECT template_page_id FROM docdb_store.template_pages WHERE template_page_id = ANY(%s::bigint[])
ON CONFLICT DO NOTHING
RETURNING template_page_id
