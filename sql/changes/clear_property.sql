-- Takes a property from the documents for which a change has set it.
DELETE FROM docdb_store.property_values
WHERE property = %(subject)s
  AND document_id IN (SELECT document_id FROM docdb_store.kept_rows WHERE change_id = %(change_id)s)
