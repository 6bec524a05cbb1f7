-- A document's pages in order. `places` pairs each template that a page may be with its number
-- there, the best guess first: an ambiguous page may be any of its twins.
SELECT
    page.page_id,
    page.page_number,
    answer.status = 'blank',
    ARRAY(
        SELECT ARRAY[place.template_id, place.page_number]
        FROM docdb_store.template_pages AS place
        WHERE place.template_page_id = ANY(answer.template_page_id || CASE
            WHEN answer.status = 'ambiguous' THEN found.twin_page_ids
        END) AND (answer.status <> 'unknown' OR answer.confidence >= %(likeness)s)
        ORDER BY place.template_page_id <> answer.template_page_id, place.page_number DESC
    ) AS places,
    CASE WHEN answer.status = 'accepted' THEN answer.template_page_id END,
    (
        SELECT starts_part FROM docdb_store.boundaries
        WHERE page_id = page.page_id ORDER BY boundary_id DESC LIMIT 1
    ),
    page.height,
    CASE WHEN cues.page_id IS NOT NULL
        THEN json_build_array(cues.number, cues.total, cues.serial, cues.opening)
    END
FROM docdb_store.pages AS page
JOIN docdb_store.answers AS answer USING (page_id, document_id)
JOIN docdb_store.identifications AS found USING (page_id, document_id)
LEFT JOIN docdb_store.page_cues AS cues USING (page_id, document_id)
WHERE document_id = %(document_id)s
ORDER BY page.page_number
