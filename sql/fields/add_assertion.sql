-- States what must hold among a template's or a collection's fields.
INSERT INTO docdb_store.assertions (template_id, collection, condition)
VALUES (%s, %s, %s)
RETURNING assertion_id
