CREATE OR REPLACE VIEW docdb.documents AS
SELECT
    document_id, collection, name, sha256, page_count, status, error, ingested_at,
    (
        SELECT min(template)
        FROM docdb.classifications
        WHERE document_id = document.document_id
        HAVING count(DISTINCT template) = 1
    ) AS template,
    language,
    reader
FROM docdb_store.documents AS document;

COMMENT ON VIEW docdb.documents IS
    'One row for the same bytes in one collection, finished or not.';
COMMENT ON COLUMN docdb.documents.document_id IS 'The document.';
COMMENT ON COLUMN docdb.documents.collection IS 'The collection that it was ingested into.';
COMMENT ON COLUMN docdb.documents.name IS 'The name of the file in which it was first found.';
COMMENT ON COLUMN docdb.documents.sha256 IS
    'The hash of its bytes, in hex. Null for a file that was refused unread.';
COMMENT ON COLUMN docdb.documents.page_count IS 'Its pages. Null if it does not open.';
COMMENT ON COLUMN docdb.documents.status IS
    'queued, running, done or failed. Other views show only what is done.';
COMMENT ON COLUMN docdb.documents.error IS 'Why the last attempt to read it failed.';
COMMENT ON COLUMN docdb.documents.ingested_at IS 'When it was taken in.';
COMMENT ON COLUMN docdb.documents.template IS 'Its template, where it has just one.';
COMMENT ON COLUMN docdb.documents.language IS 'The languages in which its text is read.';
COMMENT ON COLUMN docdb.documents.reader IS 'What reads its scans: tesseract or paddle.';

CREATE OR REPLACE VIEW docdb.document_files AS
SELECT document_id, path, modified_at
FROM docdb_store.document_files;

COMMENT ON VIEW docdb.document_files IS 'Everywhere a document was found.';
COMMENT ON COLUMN docdb.document_files.document_id IS 'The document.';
COMMENT ON COLUMN docdb.document_files.path IS 'The absolute path. The file may be gone by now.';
COMMENT ON COLUMN docdb.document_files.modified_at IS 'When the file had last been changed.';
