-- A template page's twins, with the landmarks in its own frame.
SELECT twin_page_id, twin.template_id, landmarks
FROM {store}.twins
JOIN {store}.template_pages AS twin ON twin.template_page_id = twins.twin_page_id
WHERE twins.template_page_id = %s
ORDER BY twin_page_id
