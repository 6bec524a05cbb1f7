-- Gives blocks a person's labels.
UPDATE docdb_store.blocks AS b
SET label = given.label, label_source = 'person', label_confidence = 1
FROM unnest(%s::bigint[], %s::text[]) AS given (block_id, label)
WHERE b.block_id = given.block_id
