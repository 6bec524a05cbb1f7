-- Gives some blocks the first block of their table. The document's other tables stand alone.
UPDATE docdb_store.tables
SET first_block_id = (%(firsts)s::bigint[])[array_position(%(blocks)s::bigint[], block_id)],
    is_headless = block_id = ANY (%(headless)s::bigint[])
WHERE document_id = %(document_id)s
    AND (first_block_id IS NOT NULL OR block_id = ANY (%(blocks)s::bigint[]))
