-- All runs, the newest first.
SELECT run_id, name, is_pinned, collection, started_at, seconds, document_count, pattern_count, rule_count,
       is_complete, is_stale, settings ->> 'where' AS "where"
FROM docdb.runs
ORDER BY run_id DESC
