-- A correction is in force on the page of its field's reading, so it follows that.
UPDATE docdb_store.value_corrections SET page_id = %(new)s
WHERE page_id = %(old)s AND field_id = %(field_id)s
