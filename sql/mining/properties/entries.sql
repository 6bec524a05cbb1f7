-- Properties, and what was entered in fields. A value that hardly repeats, and a box that is hardly
-- ever ticked, would add many facts and no rule.
WITH counted AS (
    SELECT *, kind IN ('checkbox', 'signature') AS is_mark,
           count(*) OVER (PARTITION BY predicate, name, value) AS repeats,
           count(*) FILTER (WHERE value = 'true') OVER (PARTITION BY predicate, name) AS ticks
    FROM pg_temp.entries
)
SELECT int4send(object_id), said.predicate, said.value
FROM run, counted AS e
CROSS JOIN LATERAL (VALUES
    ('signed', e.name, e.kind = 'signature' AND e.value = 'true'),
    ('filled', e.name, e.predicate = 'field_value' AND NOT e.is_mark),
    ('ticked', e.name, e.kind = 'checkbox' AND e.value = 'true'),
    ('unticked', e.name, e.kind = 'checkbox' AND e.value = 'false' AND e.ticks >= run.least_repeats),
    (e.predicate, e.name || ' = ' || e.value, NOT e.is_mark AND e.repeats >= run.least_repeats)
) AS said (predicate, value, holds)
WHERE said.holds
UNION
SELECT int4send(object_id), predicate,
       name || CASE WHEN CASE kind WHEN 'date' THEN value::date >= cut::date
                                   ELSE value::numeric >= cut::numeric END
                    THEN ' >= ' ELSE ' < ' END || cut
FROM run JOIN docdb_store.cuts USING (run_id) JOIN pg_temp.entries USING (predicate, name, kind)
