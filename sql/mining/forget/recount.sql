-- After a run has lost values: its counts, and the cuts that no longer part any.
WITH cuts AS (
    DELETE FROM docdb_store.cuts AS c
    WHERE run_id = %(run)s AND ARRAY[name || ' >= ' || cut, name || ' < ' || cut] && %(values)s::text[]
)
UPDATE docdb_store.run_counts AS c
SET pattern_count = coalesce(p.count, 0), rule_count = coalesce(r.count, 0)
FROM docdb_store.run_counts AS each
LEFT JOIN (
    SELECT target, level, count(*) FROM docdb_store.patterns WHERE run_id = %(run)s GROUP BY 1, 2
) AS p USING (target, level)
LEFT JOIN (
    SELECT target, level, count(*) FROM docdb_store.rules WHERE run_id = %(run)s GROUP BY 1, 2
) AS r USING (target, level)
WHERE each.run_id = %(run)s AND (c.run_id, c.target, c.level) = (each.run_id, each.target, each.level)
