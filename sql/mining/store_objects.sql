-- Stores the objects of one chunk. Its arrays hold what all of them have, end to end.
INSERT INTO docdb_store.fact_objects (
    run_id, document_id, page_id, block_id, object_id, properties, other_ids, masks
)
SELECT %(run)s, document_id, page_id, block_id, object_id,
       (%(properties)b)[(%(starts)b)[place] + 1 : (%(starts)b)[place + 1]],
       (%(others)b)[(%(pair_starts)b)[place] + 1 : (%(pair_starts)b)[place + 1]],
       (%(masks)b)[(%(pair_starts)b)[place] + 1 : (%(pair_starts)b)[place + 1]]
FROM pg_temp.objects, LATERAL (SELECT object_id - %(first)s + 1) AS in_chunk (place)
WHERE object_id BETWEEN %(first)s AND %(last)s
