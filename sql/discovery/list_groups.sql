-- The groups that still have unknown pages, the largest first, with their most typical first pages.
SELECT
    "group", count(*) AS pages, count(DISTINCT document_id) AS documents,
    count(DISTINCT form_page) AS form_pages,
    (array_agg(name ORDER BY form_page, rank))[1] AS example,
    (array_agg(page_id ORDER BY rank) FILTER (WHERE form_page = 1))[:%(copies)s::integer] AS page_ids
FROM docdb.discovered_pages
GROUP BY "group"
ORDER BY "group"
