CREATE OR REPLACE VIEW docdb.failed_assertions AS
SELECT
    failure.assertion_id,
    failure.document_id,
    failure.part_id,
    failure.page_id,
    assertion.condition,
    failure.detail,
    document.collection,
    template.name AS template
FROM docdb_store.assertion_failures AS failure
JOIN docdb_store.assertions AS assertion USING (assertion_id)
LEFT JOIN docdb_store.templates AS template USING (template_id)
JOIN docdb_store.documents AS document USING (document_id)
WHERE document.status = 'done';

COMMENT ON VIEW docdb.failed_assertions IS 'The parts whose values break what `field assert` has stated.';
COMMENT ON COLUMN docdb.failed_assertions.assertion_id IS 'The assertion.';
COMMENT ON COLUMN docdb.failed_assertions.document_id IS 'The document.';
COMMENT ON COLUMN docdb.failed_assertions.part_id IS 'Its part: see document_parts.';
COMMENT ON COLUMN docdb.failed_assertions.page_id IS 'A page with one of the values.';
COMMENT ON COLUMN docdb.failed_assertions.condition IS 'What should hold.';
COMMENT ON COLUMN docdb.failed_assertions.detail IS 'The values for which it does not.';
COMMENT ON COLUMN docdb.failed_assertions.collection IS 'The document''s collection.';
COMMENT ON COLUMN docdb.failed_assertions.template IS 'The assertion''s template. Null if it is a collection''s.';
