-- A review queue's length, the place in it of a given page or else of the next that waits, and the
-- pages around that place.
WITH queue AS MATERIALIZED (
    SELECT page_id FROM docdb_store.review_queue
    WHERE status = %(status)s AND (%(collection)s::text IS NULL OR collection = %(collection)s)
), found AS (
    SELECT count(*) AS total,
           greatest(least(count(*) FILTER (WHERE page_id < %(at)s), count(*) - 1), 0) AS place
    FROM queue
)
SELECT total, place, ARRAY(
    SELECT page_id FROM queue ORDER BY page_id
    OFFSET greatest(place - %(reach)s, 0) LIMIT 2 * %(reach)s + 1
) AS page_ids
FROM found
