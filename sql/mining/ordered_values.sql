-- The values of each property and field that is a number or a date, as rising numbers.
SELECT predicate, name, kind, array_agg(number ORDER BY number)
FROM pg_temp.entries,
     LATERAL (SELECT CASE kind WHEN 'date' THEN value::date - date '0001-01-01' + 1
                               WHEN 'number' THEN value::numeric END) AS cast_value (number)
WHERE kind IN ('number', 'date')
GROUP BY predicate, name, kind
