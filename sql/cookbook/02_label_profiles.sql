-- What is nearly always true of each label
SELECT collection, target, string_agg(sentence, ' ' ORDER BY rank) AS profile
FROM latest_rules
WHERE support >= 0.9 AND level = 1
GROUP BY collection, target
ORDER BY collection, target
