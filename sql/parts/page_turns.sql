-- The turn that makes each page of a document upright.
SELECT page_number, rotation FROM docdb_store.pages WHERE document_id = %s
