-- Keeps what a field has learnt, until its examples change.
INSERT INTO docdb_store.field_models VALUES (%s, %s)
ON CONFLICT (field_id) DO UPDATE SET model = excluded.model
