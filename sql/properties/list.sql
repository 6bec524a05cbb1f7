-- Each property with its commonest values, the imported ones first. Null chooses all collections.
SELECT property, min(kind) AS kind, source,
       (sum(documents) FILTER (WHERE value IS NULL))::integer AS documents,
       count(value) AS "values",
       array_to_string((array_agg(value ORDER BY documents DESC, value) FILTER (WHERE value IS NOT NULL))[:4], ', ') AS commonest
FROM (
    SELECT property, source, left(value, 200) AS value, min(kind) AS kind, count(DISTINCT document_id) AS documents
    FROM docdb.document_properties JOIN docdb_store.documents USING (document_id)
    WHERE %(collections)s::text[] IS NULL OR collection = ANY (%(collections)s)
    GROUP BY property, source, ROLLUP (left(value, 200))
) AS counted
GROUP BY property, source
HAVING source = 'imported' OR bool_or(value <> '0')
ORDER BY source DESC, property
