-- Counts a batch of candidates in the segments of one depth. A space's jobs are parted by
-- semicolons, and each is: the number of its first candidate | its parent's literals | the literal
-- that each candidate adds. The answer packs number << 32 | count for each count above 0.
-- OFFSET 0 has a value computed once, and not in each place that uses it.
SELECT string_agg(int8send(counted.number << 32 | counted.support), '')
FROM unnest(%(spaces)s::integer[], %(jobs)b::text[]) AS space (space_id, jobs)
CROSS JOIN LATERAL (
    SELECT bits[:] AS bits FROM pg_temp.segments
    WHERE (space_id, depth) = (space.space_id, {depth}) OFFSET 0
) AS segment
CROSS JOIN LATERAL (
    SELECT split_part(job, '|', 1)::bigint AS first,
           (SELECT bit_and(segment.bits[literal])
            FROM unnest(split_part(job, '|', 2)::integer[]) AS literal) AS bits,
           split_part(job, '|', 3)::integer[] AS added
    FROM string_to_table(space.jobs, ';') AS job OFFSET 0
) AS parent
CROSS JOIN LATERAL (
    SELECT number, bit_count(bits) AS support FROM ({folded}) AS folded OFFSET 0
) AS counted
WHERE counted.support > 0
