-- Closes the gaps in the numbers of templates' pages. A number is unique at every moment, so those
-- that change go by way of their negatives.
UPDATE docdb_store.template_pages AS page SET page_number = -counted.number
FROM (
    SELECT template_page_id, row_number() OVER (PARTITION BY template_id ORDER BY page_number)
    FROM docdb_store.template_pages
) AS counted (template_page_id, number)
WHERE counted.template_page_id = page.template_page_id AND counted.number <> page.page_number;

UPDATE docdb_store.template_pages SET page_number = -page_number WHERE page_number < 0
