-- The imported properties, each with its commonest values.
SELECT property, min(kind) AS kind, sum(documents)::bigint AS documents, count(*) AS value_count,
       (array_agg(value ORDER BY documents DESC, value))[:%(most)s::integer] AS "values"
FROM (
    SELECT property, value, min(kind) AS kind, count(*) AS documents
    FROM docdb_store.property_values GROUP BY property, value
) AS counted
GROUP BY property
ORDER BY docdb_store.name_order(property) COLLATE "C"
