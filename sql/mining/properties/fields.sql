-- What was entered on a page. A value that hardly repeats, and a box that is hardly ever ticked,
-- would add many facts and no rule.
WITH entries AS (
    SELECT o.object_id, v.field, v.kind, v.value, v.status,
           count(*) OVER (PARTITION BY v.template, v.field, v.value) AS repeats,
           count(*) FILTER (WHERE v.value = 'true') OVER (PARTITION BY v.template, v.field) AS ticks
    FROM pg_temp.forms AS o
    CROSS JOIN LATERAL (SELECT * FROM docdb.field_values WHERE page_id = o.page_id OFFSET 0) AS v
)
SELECT object_id, said.predicate, said.value
FROM run, entries AS e
CROSS JOIN LATERAL (VALUES
    ('signed', e.field, e.kind = 'signature' AND e.value = 'true'),
    ('filled', e.field,
        e.kind NOT IN ('checkbox', 'signature') AND (e.value IS NOT NULL OR e.status = 'unreadable')),
    ('ticked', e.field, e.kind = 'checkbox' AND e.value = 'true'),
    ('unticked', e.field, e.kind = 'checkbox' AND e.value = 'false' AND e.ticks >= run.least_repeats),
    ('field_value', e.field || ' = ' || left(e.value, 200),
        e.kind NOT IN ('checkbox', 'signature') AND e.repeats >= run.least_repeats)
) AS said (predicate, value, holds)
WHERE said.holds
