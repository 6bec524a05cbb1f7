-- Each object of a range of documents with each of its properties, as two packed columns.
SELECT string_agg(int8send(object_id), ''), string_agg(int8send(property_id), '')
FROM (
    SELECT object_id, unnest(properties) AS property_id
    FROM docdb_store.fact_objects
    WHERE run_id = %(run)s AND document_id BETWEEN %(first)s AND %(last)s
) AS each
