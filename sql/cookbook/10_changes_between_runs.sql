-- Rules that are new, or whose confidence changed, since the run before
WITH earlier AS (
    SELECT collection, rule_key, confidence
    FROM rules
    WHERE run_id IN (
        SELECT (array_agg(run_id ORDER BY run_id DESC))[2] FROM runs GROUP BY collection
    )
)
SELECT sentence, earlier.confidence AS was, latest.confidence AS is_now
FROM latest_rules AS latest
LEFT JOIN earlier USING (collection, rule_key)
WHERE earlier.confidence IS DISTINCT FROM latest.confidence
ORDER BY abs(latest.confidence - earlier.confidence) DESC NULLS LAST, rank
LIMIT 20
