-- The parts of documents, in the order of their pages.
SELECT
    part_id, document.name, first_page, last_page, template, is_complete, document_id, is_doubtful
FROM docdb.document_parts
JOIN docdb_store.documents AS document USING (document_id)
WHERE (%(template)s::text IS NULL OR template = %(template)s)
    AND (%(collection)s::text IS NULL OR document.collection = %(collection)s)
    AND (%(part_id)s::bigint IS NULL OR part_id = %(part_id)s)
    AND (is_doubtful OR %(doubtful)s::boolean IS NOT TRUE)
ORDER BY document_id, first_page
