-- A block's neighbours, each with the relations between the two.
SELECT r.block_id = %(block)s AS is_subject,
       CASE WHEN r.block_id = %(block)s THEN r.other_block_id ELSE r.block_id END AS block_id,
       array_agg(r.relation ORDER BY r.relation DESC) AS relations
FROM docdb_store.blocks AS chosen
JOIN docdb_store.blocks AS beside USING (page_id)
JOIN docdb.relations AS r ON r.block_id = beside.block_id
WHERE chosen.block_id = %(block)s AND %(block)s IN (r.block_id, r.other_block_id)
GROUP BY 1, 2
ORDER BY 1, 2
