-- What is known of some pages of a document, by number. The template page is the accepted one.
SELECT
    page.page_number,
    page.page_id,
    page.rotation,
    page.skew,
    page.text_source IS DISTINCT FROM 'template',
    answer.source = 'person',
    CASE WHEN answer.status = 'accepted' THEN answer.template_page_id END
FROM docdb_store.pages AS page
LEFT JOIN docdb_store.answers AS answer USING (page_id, document_id)
WHERE document_id = %s AND page.page_number = ANY(%s)
