-- A rule's literals. Those of a binned predicate have the measures at which their bin ends.
SELECT l.side, l.predicate, l.subject, l.object, l.value, bin.low, bin.high
FROM docdb.rule_literals AS l
JOIN docdb.rules AS r USING (rule_id)
LEFT JOIN docdb.bins AS bin ON (bin.run_id, bin.predicate, bin.value) = (r.run_id, l.predicate, l.value)
WHERE l.rule_id = %s
ORDER BY l.position
