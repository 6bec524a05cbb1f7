-- The parts of the given documents, or the newest of a collection, in the order of their pages.
SELECT document_id, array_agg(part_id ORDER BY first_page)
FROM docdb_store.parts JOIN docdb_store.documents USING (document_id)
WHERE document_id = ANY(%(document_ids)s::bigint[]) OR collection = %(collection)s
GROUP BY document_id
ORDER BY document_id DESC
LIMIT %(limit)s
