-- Another template that has learnt from the same page of the same file as this one.
WITH learnt AS (
    SELECT template_id, sha256, page_number
    FROM docdb_store.template_examples JOIN docdb_store.reference_pages USING (example_id)
)
SELECT name
FROM learnt AS own
JOIN learnt AS other USING (sha256, page_number)
JOIN docdb_store.templates AS template ON template.template_id = other.template_id
WHERE own.template_id = %s AND other.template_id <> own.template_id
