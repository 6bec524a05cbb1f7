-- Ids for so many new blocks, taken ahead because their relations name them.
SELECT nextval('docdb_store.blocks_block_id_seq') FROM generate_series(1, %s)
