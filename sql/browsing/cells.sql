-- The first cells of a table, over its blocks in the given order.
SELECT block_id, row_number, row_span, column_span, is_header, text
FROM unnest(%(blocks)s::bigint[]) WITH ORDINALITY AS chosen (block_id, place)
JOIN docdb.table_cells USING (block_id)
ORDER BY place, row_number, column_number
LIMIT %(most_cells)s
