-- type_of, and the bin of each measure. Blocks that are alike in all of them are packed together
-- first, which is several times quicker than a row for each block and measure.
SELECT alike.objects, said.predicate, coalesce(said.value, bins.names[said.bin])
FROM (
    SELECT block_type,
           width_bucket(width, (SELECT lows FROM bins WHERE predicate = 'width')) AS width,
           width_bucket(height, (SELECT lows FROM bins WHERE predicate = 'height')) AS height,
           width_bucket(x_centre, (SELECT lows FROM bins WHERE predicate = 'x_centre')) AS x_centre,
           width_bucket(y_centre, (SELECT lows FROM bins WHERE predicate = 'y_centre')) AS y_centre,
           width_bucket(font_size, (SELECT lows FROM bins WHERE predicate = 'font_size')) AS font_size,
           string_agg(int4send(object_id), '') AS objects
    FROM ({measures}) AS measures
    GROUP BY 1, 2, 3, 4, 5, 6
) AS alike
CROSS JOIN LATERAL (VALUES
    ('type_of', block_type, NULL),
    ('width', NULL, width),
    ('height', NULL, height),
    ('x_centre', NULL, x_centre),
    ('y_centre', NULL, y_centre),
    ('font_size', NULL, font_size)
) AS said (predicate, value, bin)
LEFT JOIN bins USING (predicate)
