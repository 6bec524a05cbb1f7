-- Matches a batch of candidates in the segments of one depth. A space's extensions are parted by
-- semicolons, and each is: the number of its first candidate | its parent's literals | the literal
-- that each candidate adds. OFFSET 0 has a value computed once, and not in each place that uses it.
SELECT segment.segment_id, matched.number, matched.bits, matched.support
FROM unnest(%(spaces)s::integer[], %(extensions)b::text[]) AS space (space_id, extensions)
CROSS JOIN LATERAL (
    SELECT segment_id, bits[:] AS bits FROM pg_temp.segments
    WHERE (space_id, depth) = (space.space_id, {depth}) OFFSET 0
) AS segment
CROSS JOIN LATERAL (
    SELECT split_part(extension, '|', 1)::bigint AS first,
           (SELECT bit_and(segment.bits[literal])
            FROM unnest(split_part(extension, '|', 2)::integer[]) AS literal) AS bits,
           split_part(extension, '|', 3)::integer[] AS added
    FROM string_to_table(space.extensions, ';') AS extension OFFSET 0
) AS parent
CROSS JOIN LATERAL (
    SELECT number, bits, bit_count(bits) AS support FROM ({folded}) AS folded OFFSET 0
) AS matched
WHERE matched.support > 0
