-- Records what a person says that a field holds on a page.
INSERT INTO docdb_store.value_corrections (page_id, field_id, value)
VALUES (%s, %s, %s)
RETURNING correction_id
