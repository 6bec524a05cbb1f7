-- Puts a field back as it once was, under its id.
INSERT INTO docdb_store.fields OVERRIDING SYSTEM VALUE
SELECT * FROM jsonb_populate_record(NULL::docdb_store.fields, %s)
ON CONFLICT (field_id) DO UPDATE SET
    (kind, template_page_id, box, beside, side, notation, under, pattern, columns, preset) = (
        excluded.kind, excluded.template_page_id, excluded.box, excluded.beside, excluded.side,
        excluded.notation, excluded.under, excluded.pattern, excluded.columns, excluded.preset
    )
