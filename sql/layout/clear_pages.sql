-- Removes the blocks of some pages, but for those to be kept, which lose only their relations.
WITH unrelated AS (
    DELETE FROM docdb_store.block_pairs WHERE block_id = ANY (%(kept)s::bigint[])
)
DELETE FROM docdb_store.blocks
WHERE page_id = ANY (%(pages)s::bigint[]) AND block_id <> ALL (%(kept)s::bigint[])
