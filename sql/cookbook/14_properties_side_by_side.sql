-- The mean number of pages for each value of each imported property
SELECT property, value, count(*) AS documents, round(avg(page_count), 1) AS pages
FROM document_properties
JOIN documents USING (document_id)
WHERE source = 'imported' AND kind = 'text'
GROUP BY property, value
ORDER BY property, documents DESC
