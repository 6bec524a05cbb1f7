CREATE OR REPLACE VIEW docdb.pages AS
SELECT
    page_id, document_id, page_number, width, height, rotation, is_blank, text_source, skew,
    unread_share
FROM docdb_store.pages
JOIN docdb_store.documents USING (document_id)
WHERE status = 'done';

COMMENT ON VIEW docdb.pages IS 'The pages of finished documents.';
COMMENT ON COLUMN docdb.pages.page_id IS 'The page.';
COMMENT ON COLUMN docdb.pages.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.pages.page_number IS 'Its place in the document, from 1.';
COMMENT ON COLUMN docdb.pages.width IS 'Width of the upright page, in points (1/72 inch).';
COMMENT ON COLUMN docdb.pages.height IS 'Height of the upright page, in points.';
COMMENT ON COLUMN docdb.pages.rotation IS
    'The clockwise turn that makes the page upright: 0, 90, 180 or 270 degrees.';
COMMENT ON COLUMN docdb.pages.is_blank IS 'Whether nothing is on the page.';
COMMENT ON COLUMN docdb.pages.text_source IS 'Where its words came from.';
COMMENT ON COLUMN docdb.pages.skew IS 'The further clockwise turn that straightens it, in degrees.';
COMMENT ON COLUMN docdb.pages.unread_share IS
    'The share of its print that could not be read; 0 if that is less than about a line.';
