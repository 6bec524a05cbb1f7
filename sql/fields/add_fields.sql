-- Adds a fillable example's fields.
INSERT INTO docdb_store.fields (template_id, template_page_id, name, kind, box, notation, description)
SELECT %s, template_page_id, name, kind, box, notation, description
FROM jsonb_to_recordset(%s) AS field
    (template_page_id bigint, name text, kind text, box real[], notation text, description text)
