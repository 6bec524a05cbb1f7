-- Records what a person says of one page.
INSERT INTO docdb_store.decisions (decision_id, template_page_id, alignment, page_id, document_id)
SELECT %s, %s, %s, page_id, document_id FROM docdb_store.pages WHERE page_id = %s
