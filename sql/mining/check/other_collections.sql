-- The collections, apart from some, that someone has set up for checking: each has a pinned run,
-- fields of its own, or a failed assertion.
SELECT DISTINCT collection FROM docdb_store.documents
WHERE status = 'done' AND collection <> ALL (%s) AND (
    collection IN (SELECT collection FROM docdb_store.pins)
    OR document_id IN (SELECT document_id FROM docdb.field_values WHERE template IS NULL)
    OR document_id IN (SELECT document_id FROM docdb.failed_assertions)
)
ORDER BY collection
