-- The pages of each example from which a group's template is learnt: one of each page of the form,
-- and only those that are still unknown. If none is, the most typical of the pages that are left.
WITH grouped AS (
    SELECT page_id, discovered.form_page, discovered.rank, page_number, example
    FROM docdb.discovered_pages AS discovered
    JOIN docdb_store.group_pages USING (page_id)
    WHERE "group" = %(group)s
), chosen AS (
    SELECT example, form_page, page_id, page_number FROM grouped WHERE example IS NOT NULL
    UNION ALL (
        SELECT row_number() OVER (ORDER BY rank, form_page), form_page, page_id, page_number
        FROM grouped
        WHERE NOT EXISTS (SELECT FROM grouped WHERE example IS NOT NULL)
        ORDER BY rank, form_page
        LIMIT %(examples)s
    )
)
SELECT array_agg(page_id ORDER BY page_number)
FROM (SELECT DISTINCT ON (example, form_page) * FROM chosen ORDER BY example, form_page, page_number) AS page
GROUP BY example
ORDER BY example
