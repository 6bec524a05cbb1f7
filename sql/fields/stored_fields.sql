-- The fields with the given ids, or of a template page, a template or a collection.
SELECT
    field_id, name, collection, preset, description,
    kind, box, beside, side, notation, under, pattern, columns
FROM docdb_store.fields
WHERE field_id = ANY(%(field_ids)s::bigint[]) OR template_page_id = %(template_page_id)s
    OR template_id = %(template_id)s OR collection = %(collection)s
ORDER BY field_id
