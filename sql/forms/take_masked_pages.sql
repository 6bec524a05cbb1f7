-- The doubtful pages of which the present masks say something else than what they were told.
WITH mask AS MATERIALIZED (
    SELECT
        template_page_id,
        docdb_store.mask_of(template_page_id, %(least_pages)s, %(most_pages)s, %(least_tiles)s) AS tiles
    FROM docdb_store.template_pages AS page
    WHERE EXISTS (
        SELECT FROM docdb_store.sightings
        WHERE template_page_id = page.template_page_id AND rank IS NULL
    )
), changed AS (
    SELECT page_id
    FROM docdb_store.sightings AS page
    JOIN mask USING (template_page_id)
    JOIN docdb_store.documents AS document USING (document_id)
    WHERE rank IS NULL AND document.status = 'done' AND fits_mask <> coalesce(
        100 * bit_count(shown & tiles) >= %(percent)s * bit_count(tiles), false
    )
    FOR NO KEY UPDATE OF page SKIP LOCKED
)
UPDATE docdb_store.sightings SET fits_mask = NOT fits_mask
WHERE page_id IN (SELECT page_id FROM changed)
RETURNING page_id
