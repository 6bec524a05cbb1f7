-- Those of some documents that can be checked without a rule: they hold a form or a value.
SELECT document_id FROM docdb.document_parts WHERE document_id = ANY (%(documents)s) AND template IS NOT NULL
UNION
SELECT document_id FROM docdb.field_values WHERE document_id = ANY (%(documents)s)
