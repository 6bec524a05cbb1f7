-- The objects that neighbours.sql and the users' views relate, as packed columns, with the bit of
-- each relation.
SELECT string_agg(int8send(subject_id), ''), string_agg(int8send(other_id), ''),
       string_agg(int8send(1::bigint << (2 * place::integer - 2)), '')
FROM ({sources}) AS each (subject_id, other_id, relation)
JOIN unnest({relations}::text[]) WITH ORDINALITY AS wanted (relation, place) USING (relation)
WHERE each.relation = ANY ({relations}::text[])  -- spares the sources that are not wanted
