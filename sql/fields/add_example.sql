-- Records a known value as a correction of a part, on the page that has the field's reading.
INSERT INTO docdb_store.value_corrections (page_id, document_id, field_id, value)
SELECT coalesce(reading.page_id, part_id), part.document_id, %(field_id)s, %(value)s
FROM docdb_store.parts AS part
LEFT JOIN LATERAL (
    SELECT page_id FROM docdb_store.part_pages JOIN docdb_store.readings USING (page_id)
    WHERE part_id = part.part_id AND field_id = %(field_id)s
    LIMIT 1
) AS reading ON true
WHERE part_id = %(part_id)s
