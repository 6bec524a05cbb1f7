-- Keeps which tiles of a lone example a page shows.
INSERT INTO docdb_store.sightings
SELECT
    page_id, document_id, %(template_page_id)s, %(shown)s::text::bit varying,
    CASE WHEN %(fits_mask)s::boolean IS NULL THEN sha256 || '/' || page_number END, %(fits_mask)s
FROM docdb_store.pages
JOIN docdb_store.documents USING (document_id)
WHERE page_id = %(page_id)s
