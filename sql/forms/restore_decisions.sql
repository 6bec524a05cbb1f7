-- Lets the latest remaining decision hold for each page that has lost its current one.
UPDATE docdb_store.decisions SET is_current = true
WHERE NOT is_current AND (page_id, decision_id) IN (
    SELECT page_id, max(decision_id) FROM docdb_store.decisions
    WHERE page_id = ANY(%s)
    GROUP BY page_id
)
