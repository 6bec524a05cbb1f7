-- The fields that a collection has learnt, then those of the templates that its documents have.
SELECT name, kind, array_agg(field_id) AS field_ids, bool_or(collection IS NOT NULL) AS is_learnt,
       (array_agg(columns))[1] AS columns
FROM docdb_store.fields
WHERE collection = %(collection)s OR template_id IN (
    SELECT template_id FROM docdb_store.templates AS template
    WHERE (%(template)s::text IS NULL OR name = %(template)s) AND EXISTS (
        SELECT FROM docdb_store.parts JOIN docdb_store.documents USING (document_id)
        WHERE template_id = template.template_id AND collection = %(collection)s
    )
)
GROUP BY name, kind
ORDER BY is_learnt DESC, min(field_id)
