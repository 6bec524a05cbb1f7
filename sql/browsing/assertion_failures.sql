-- The newest parts for which an assertion is false.
SELECT failure.document_id, document.name, page.page_number, failure.detail
FROM docdb.failed_assertions AS failure
JOIN docdb_store.documents AS document USING (document_id)
JOIN docdb_store.pages AS page USING (page_id)
WHERE assertion_id = %s
ORDER BY part_id DESC
LIMIT %s
