-- A template's fields. Labels have bars between them, and columns are written as they are given.
SELECT field, kind, template_page, x0, y0, x1, y1, beside, side, under, pattern, notation, (
    SELECT string_agg(format('%%s:%%s=%%s', each ->> 0, each ->> 1, each ->> 2), ', ')
    FROM docdb_store.fields AS stored, jsonb_array_elements(stored.columns) AS each
    WHERE stored.field_id = shown.field_id
) AS columns
FROM docdb.fields AS shown
WHERE template_id = %s
ORDER BY field_id
