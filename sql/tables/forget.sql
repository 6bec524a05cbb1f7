-- Removes the cells of the blocks of some pages.
DELETE FROM docdb_store.tables AS t
USING docdb_store.blocks AS b
WHERE b.block_id = t.block_id AND b.page_id = ANY (%s::bigint[])
