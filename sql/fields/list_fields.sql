-- The fields of one template, of one collection or of all, with how many values each has.
SELECT
    template, collection, field, kind, template_page, x0, y0, x1, y1, beside, side, under, pattern,
    columns, notation, description, counts.*, view_name, field_id
FROM docdb.fields AS field, LATERAL (
    SELECT
        count(*) FILTER (WHERE value IS NOT NULL) AS read,
        count(*) FILTER (WHERE value IS NULL AND status <> 'unreadable') AS empty,
        count(*) FILTER (WHERE status = 'unreadable') AS waiting
    FROM docdb_store.entries
    WHERE field_id = field.field_id
) AS counts
WHERE (%(template)s::text IS NULL OR template = %(template)s)
    AND (%(collection)s::text IS NULL OR collection = %(collection)s)
    AND (%(field)s::text IS NULL OR field = %(field)s)
ORDER BY template, collection, field_id
