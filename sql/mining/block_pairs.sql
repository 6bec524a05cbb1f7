-- The neighbouring blocks of some documents, as packed columns. Each stored mask is translated to
-- that of the run, whose relations are given in order.
WITH masks AS MATERIALIZED (
    SELECT mask::smallint, bit_or(1::bigint << (2 * place::integer - 2)) AS forward
    FROM generate_series(1, (SELECT sum(bit)::integer FROM docdb_store.relation_bits)) AS mask
    JOIN docdb_store.relation_bits ON mask & bit <> 0
    JOIN unnest(%(relations)s::text[]) WITH ORDINALITY AS each (relation, place) USING (relation)
    GROUP BY mask
)
SELECT string_agg(int8send(block_id), ''), string_agg(int8send(other_block_id), ''),
       string_agg(int8send(forward), '')
FROM docdb_store.block_pairs JOIN masks USING (mask)
WHERE document_id = ANY (%(documents)s::bigint[])
