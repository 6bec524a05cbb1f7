-- What the binned predicates measure of each block.
SELECT o.object_id, m.predicate, m.measure
FROM pg_temp.objects AS o
JOIN docdb_store.blocks AS b ON b.block_id = o.block_id
CROSS JOIN LATERAL (VALUES
    ('width', b.x1 - b.x0),
    ('height', b.y1 - b.y0),
    ('x_centre', (b.x0 + b.x1) / 2),
    ('y_centre', (b.y0 + b.y1) / 2),
    ('font_size', b.relative_font_size)
) AS m (predicate, measure)
WHERE m.measure IS NOT NULL
