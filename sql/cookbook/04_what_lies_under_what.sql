-- Which label lies under which, from the rules' literals
SELECT collection, target AS upper_label, neighbour.value AS lower_label, confidence
FROM latest_rules
JOIN rule_literals AS link USING (rule_id)
JOIN rule_literals AS neighbour USING (rule_id)
WHERE (link.position, link.predicate, link.subject) = (2, 'on_top', 'A')
  AND (neighbour.position, neighbour.side) = (3, 'consequent')
  AND NOT EXISTS (SELECT FROM rule_literals WHERE rule_id = link.rule_id AND position > 3)
ORDER BY collection, confidence DESC
