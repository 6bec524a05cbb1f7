-- A template page's twins, with the landmarks in its own frame.
SELECT twin_page_id, twin.template_id, landmarks
FROM docdb_store.twins
JOIN docdb_store.template_pages AS twin ON twin.template_page_id = twins.twin_page_id
WHERE twins.template_page_id = %s
ORDER BY twin_page_id
