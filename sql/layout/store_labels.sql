-- Gives blocks the labels of a model. A person's label stays.
-- A label that the hierarchy lacks becomes 'undefined'.
WITH given AS (
    SELECT block_id, coalesce(known.label, 'undefined') AS label, confidence
    FROM json_to_recordset(%(labels)s::json) AS given (block_id bigint, label text, confidence real)
    LEFT JOIN docdb_store.labels AS known USING (label)
)
UPDATE docdb_store.blocks AS b
SET relative_font_size = round((b.font_size / %(body_size)s)::numeric, 3),
    label = CASE WHEN b.label_source = 'person' THEN b.label ELSE given.label END,
    label_confidence = CASE WHEN b.label_source = 'person' THEN 1 ELSE given.confidence END,
    label_source = CASE WHEN b.label_source = 'person' THEN 'person' ELSE %(source)s END
FROM given
WHERE b.document_id = %(document_id)s AND b.block_id = given.block_id
