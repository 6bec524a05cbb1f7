-- Each block's type, and a column for what each binned predicate measures.
SELECT o.object_id, b.block_type,
       (b.x1 - b.x0)::float8 AS width,
       (b.y1 - b.y0)::float8 AS height,
       ((b.x0 + b.x1) / 2)::float8 AS x_centre,
       ((b.y0 + b.y1) / 2)::float8 AS y_centre,
       b.relative_font_size::float8 AS font_size
FROM pg_temp.objects AS o
JOIN docdb_store.blocks AS b ON b.block_id = o.block_id
