-- The change that removed a template last. Its transaction holds the lock that keeps others out.
SELECT max(change_id) FROM docdb_store.changes WHERE kind = 'template_removed'
