-- How much there is of everything.
SELECT
    count(*) FILTER (WHERE status = 'done') AS documents,
    coalesce(sum(page_count) FILTER (WHERE status = 'done'), 0) AS pages,
    count(*) FILTER (WHERE status IN ('queued', 'running')) AS queued,
    count(*) FILTER (WHERE status = 'failed') AS failed,
    (SELECT count(*) FROM docdb_store.pages WHERE unread_share > 0) AS partly_unread_pages,
    (SELECT count(*) FROM docdb_store.templates) AS templates,
    (SELECT rule_count::bigint FROM docdb.runs ORDER BY run_id DESC LIMIT 1) AS rules,
    EXISTS (SELECT FROM docdb_store.checks) AS was_checked,
    (SELECT count(*) FROM docdb.violations) AS violations
FROM docdb_store.documents
