-- The measures below which given parts of the blocks lie.
SELECT percentile_disc(%(parts)s::float8[]) WITHIN GROUP (ORDER BY {predicate})
FROM ({measures}) AS measures
