-- Adds a template's field, or gives it another zone under its old id.
INSERT INTO docdb_store.fields AS field
    (template_id, name, kind, template_page_id, box, beside, side, notation, under, pattern, columns)
VALUES (
    %(template_id)s, %(name)s, %(kind)s, %(template_page_id)s, %(box)s,
    %(beside)s, %(side)s, %(notation)s, %(under)s, %(pattern)s, %(columns)s
)
ON CONFLICT (template_id, name) DO UPDATE SET
    (kind, template_page_id, box, beside, side, notation, under, pattern, columns) = (
        excluded.kind, excluded.template_page_id, excluded.box, excluded.beside, excluded.side,
        excluded.notation, excluded.under, excluded.pattern, excluded.columns
    )
RETURNING field_id
