-- Adds a collection's field, or has it read again under its old id.
INSERT INTO docdb_store.fields AS field (collection, name, kind, notation, columns, preset)
VALUES (%(collection)s, %(name)s, %(kind)s, %(notation)s, %(columns)s, %(preset)s)
ON CONFLICT (collection, name) DO UPDATE SET
    (kind, notation, columns, preset)
        = (excluded.kind, excluded.notation, excluded.columns, excluded.preset)
RETURNING field_id
