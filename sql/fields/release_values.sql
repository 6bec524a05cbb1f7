-- Forgets some parts' failed assertions, and gives back the values that they held for review.
WITH forgotten AS (
    DELETE FROM docdb_store.assertion_failures WHERE part_id = ANY(%(part_ids)s::bigint[])
)
UPDATE docdb_store.readings
SET value = guesses[1], reason = NULL, guesses = NULL, is_withheld = false
WHERE is_withheld
    AND page_id IN (
        SELECT page_id FROM docdb_store.part_pages WHERE part_id = ANY(%(part_ids)s::bigint[])
    )
