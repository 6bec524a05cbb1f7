-- The assertions of a template, of a collection or of all, with how many parts fail each.
SELECT
    assertion_id, template.name AS template, collection, condition,
    (SELECT count(*) FROM docdb.failed_assertions WHERE assertion_id = each.assertion_id) AS failures
FROM docdb_store.assertions AS each
LEFT JOIN docdb_store.templates AS template USING (template_id)
WHERE (%(template)s::text IS NULL OR template.name = %(template)s)
    AND (%(collection)s::text IS NULL OR collection = %(collection)s)
ORDER BY assertion_id
