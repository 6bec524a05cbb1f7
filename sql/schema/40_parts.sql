CREATE OR REPLACE VIEW docdb.discovered_pages AS
SELECT
    grouped.group_number AS "group",
    grouped.page_id,
    document.name,
    page.page_number,
    grouped.form_page,
    grouped.rank,
    page.document_id
FROM docdb_store.group_pages AS grouped
JOIN docdb_store.pages AS page USING (page_id, document_id)
JOIN docdb_store.documents AS document USING (document_id)
JOIN docdb_store.answers AS answer USING (page_id, document_id)
WHERE document.status = 'done' AND answer.status = 'unknown' AND answer.source <> 'person';

COMMENT ON VIEW docdb.discovered_pages IS
    'The pages that the latest discovery grouped by printed form, while they are still unknown.';
COMMENT ON COLUMN docdb.discovered_pages."group" IS
    'The form. Numbers rise from the one with most pages, and go on in the next discovery.';
COMMENT ON COLUMN docdb.discovered_pages.page_id IS 'The page.';
COMMENT ON COLUMN docdb.discovered_pages.name IS 'The name of its document.';
COMMENT ON COLUMN docdb.discovered_pages.page_number IS 'Its place in the document, from 1.';
COMMENT ON COLUMN docdb.discovered_pages.form_page IS 'Which page of the form it is, from 1.';
COMMENT ON COLUMN docdb.discovered_pages.rank IS
    'Its place among the copies of that page of the form: 1 is the most typical.';
COMMENT ON COLUMN docdb.discovered_pages.document_id IS 'Its document.';

CREATE OR REPLACE VIEW docdb.document_parts AS
SELECT
    part.part_id,
    part.document_id,
    part.first_page,
    part.last_page,
    template.name AS template,
    part.is_complete,
    template.template_id,
    part.is_doubtful
FROM docdb_store.parts AS part
JOIN docdb_store.documents AS document USING (document_id)
LEFT JOIN docdb_store.templates AS template USING (template_id)
WHERE document.status = 'done';

COMMENT ON VIEW docdb.document_parts IS
    'The forms in each document, with their blank backs and attachments. Each page is in one part.';
COMMENT ON COLUMN docdb.document_parts.part_id IS 'The part. It is the page_id of its first page.';
COMMENT ON COLUMN docdb.document_parts.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.document_parts.first_page IS 'The number of its first page.';
COMMENT ON COLUMN docdb.document_parts.last_page IS 'The number of its last page.';
COMMENT ON COLUMN docdb.document_parts.template IS 'Its template. Null if it is no known form.';
COMMENT ON COLUMN docdb.document_parts.is_complete IS
    'Whether no page of the form is missing. Null without a template.';
COMMENT ON COLUMN docdb.document_parts.template_id IS 'The id of its template.';
COMMENT ON COLUMN docdb.document_parts.is_doubtful IS
    'Whether it may belong to the part before it, and waits for a person to split or join the two.';

CREATE OR REPLACE FUNCTION docdb_store.boundary_changed() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO docdb_store.pending (document_id, pages, steps)
    SELECT document_id, '{}', '{parts}'
    FROM docdb_store.documents  -- which may be what is being deleted
    WHERE document_id = coalesce(NEW.document_id, OLD.document_id);
    RETURN NULL;
END $$;

CREATE OR REPLACE TRIGGER mark_pending AFTER INSERT OR DELETE ON docdb_store.boundaries
FOR EACH ROW EXECUTE FUNCTION docdb_store.boundary_changed();
