-- Records a failure, and holds the values that it concerns for review.
WITH failure AS (
    INSERT INTO docdb_store.assertion_failures (part_id, assertion_id, document_id, page_id, detail)
    SELECT part_id, %(assertion_id)s, document_id, %(page_id)s, %(detail)s
    FROM docdb_store.parts
    WHERE part_id = %(part_id)s
)
UPDATE docdb_store.readings
SET guesses = array_remove(ARRAY[value], NULL), value = NULL, reason = %(reason)s, is_withheld = true
WHERE field_id = ANY(%(field_ids)s::bigint[]) AND reason IS NULL
    AND page_id IN (SELECT page_id FROM docdb_store.part_pages WHERE part_id = %(part_id)s)
