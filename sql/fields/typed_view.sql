-- A template's or a collection's view: a row for each part. Where a page repeats, a person's word
-- counts first, and then the first page that has a value.
CREATE OR REPLACE VIEW {view} AS
SELECT
    part.part_id, part.document_id, document.name AS document_name,
    part.first_page, part.last_page, part.is_complete
    {columns}
FROM docdb_store.parts AS part
JOIN docdb_store.documents AS document USING (document_id)
LEFT JOIN LATERAL (
    SELECT jsonb_object_agg(
        entry.field_id, entry.value ORDER BY entry.correction_id NULLS FIRST, page.page_number DESC
    ) AS by_field
    FROM docdb_store.part_pages
    JOIN docdb_store.pages AS page USING (page_id)
    JOIN docdb_store.entries AS entry USING (page_id)
    WHERE part_id = part.part_id AND entry.status IN ('read', 'corrected')
) AS entries ON true
WHERE {owned} AND document.status = 'done'
