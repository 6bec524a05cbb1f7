-- Removes the earlier answers to a question.
DELETE FROM docdb_store.findings
WHERE (collections, property, condition)
    IS NOT DISTINCT FROM (%(collections)s::text[], %(property)s::text, %(condition)s::text)
