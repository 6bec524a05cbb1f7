-- Rules that tie a word to the layout
SELECT sentence, confidence, baseline
FROM latest_rules
WHERE modalities @> '{text, relation}'
ORDER BY rank
LIMIT 20
