-- The grouped pages: the largest group first, and in each its most typical pages.
SELECT "group", page_id, name, page_number, form_page, rank
FROM docdb.discovered_pages
ORDER BY "group", rank, form_page
