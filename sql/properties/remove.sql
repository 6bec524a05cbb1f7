-- Removes a property from some collections, with the findings that it grouped. Null chooses all.
WITH findings AS (
    DELETE FROM docdb_store.findings
    WHERE property = %(property)s AND coalesce(collections && %(collections)s::text[], true)
)
DELETE FROM docdb_store.property_values AS p
USING docdb_store.documents AS d
WHERE d.document_id = p.document_id AND property = %(property)s
  AND coalesce(collection = ANY (%(collections)s::text[]), true)
