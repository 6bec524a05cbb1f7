-- Sets one property of some documents. Null removes it, and a deleted document is passed over.
WITH given AS MATERIALIZED (
    SELECT document_id, value
    FROM unnest(%(documents)s::bigint[], %(values)s::text[]) AS each (document_id, value)
    JOIN docdb_store.documents USING (document_id)
    ORDER BY document_id FOR KEY SHARE OF documents
), emptied AS (
    DELETE FROM docdb_store.property_values
    WHERE property = %(property)s AND document_id IN (SELECT document_id FROM given WHERE value IS NULL)
)
INSERT INTO docdb_store.property_values (document_id, property, value, kind)
SELECT document_id, %(property)s, value, %(kind)s FROM given WHERE value IS NOT NULL
ON CONFLICT (document_id, property) DO UPDATE SET value = excluded.value, kind = excluded.kind
