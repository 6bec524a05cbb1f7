-- For each segment, the candidates that match in it, and a bit for each of its columns.
SELECT segment_id, string_agg(int8send(number), ''), string_agg(substring(varbit_send(bits) FROM 5), '')
FROM ({matches}) AS matches
GROUP BY segment_id
