-- Each page's landmarks for the cross method: those against all other pages, each once.
SELECT template_page_id, ARRAY(
    SELECT DISTINCT unnest(positions) FROM {store}.cross_landmarks AS pair
    WHERE pair.template_page_id = page.template_page_id
    ORDER BY 1
)
FROM {store}.cross_candidates AS page
