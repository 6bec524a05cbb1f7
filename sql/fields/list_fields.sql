-- The fields of one template or of all, in the order of their columns.
SELECT template, field, kind, template_page, x0, y0, x1, y1, beside, side, notation, description
FROM docdb.fields
WHERE %(template)s::text IS NULL OR template = %(template)s
ORDER BY template, field_id
