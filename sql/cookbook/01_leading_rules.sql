-- The ten rules most worth reading in each collection
SELECT collection, rank, sentence, support, confidence
FROM latest_rules
WHERE rank <= 10
ORDER BY collection, rank
