-- A screenful of the discovered groups, the largest first, each with its most typical pages.
SELECT "group", count(*) AS pages, count(DISTINCT document_id) AS documents,
       count(DISTINCT form_page) AS form_pages,
       (array_agg(page_id ORDER BY rank, form_page))[:%(pages)s::integer] AS page_ids,
       count(*) OVER () AS total
FROM docdb.discovered_pages
GROUP BY "group"
ORDER BY "group"
OFFSET %(offset)s LIMIT %(limit)s
