-- The stems of each of some blocks, in their order.
SELECT tsvector_to_array(lexemes)
FROM unnest(%s::bigint[]) WITH ORDINALITY AS wanted (block_id, place)
JOIN docdb_store.block_contents USING (block_id)
ORDER BY place
