-- Whether a collection has fields of its own.
SELECT true FROM docdb.field_values JOIN docdb.documents AS d USING (document_id)
WHERE d.collection = %s AND field_values.template IS NULL
LIMIT 1
