-- The examples with the bytes of these documents, unless a document that stays has them too.
-- A copy that was adopted from a batch has its page number after the hash.
SELECT example_id
FROM docdb_store.template_examples
WHERE split_part(sha256, '/', 1) IN (
    SELECT sha256 FROM docdb_store.documents AS going
    WHERE document_id = ANY(%(document_ids)s::bigint[]) AND NOT EXISTS (
        SELECT FROM docdb_store.documents
        WHERE sha256 = going.sha256 AND document_id <> ALL(%(document_ids)s::bigint[])
    )
)
