-- The change by which this transaction has removed a template.
SELECT max(change_id) FROM docdb_store.changes WHERE made_at = now() AND kind = 'template_removed'
