-- What was worked out about this version of a template page.
SELECT packed
FROM docdb_store.prints
WHERE (template_page_id, aspect, version) = (%(template_page_id)s, %(aspect)s, %(version)s)
