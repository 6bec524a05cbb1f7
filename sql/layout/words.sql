-- The words of a page, as they are packed.
SELECT texts, numbers, confidences, text_source
FROM docdb_store.page_words JOIN docdb_store.pages USING (page_id)
WHERE page_id = %s
