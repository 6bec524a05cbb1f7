-- Adds a part with its pages.
WITH part AS (
    INSERT INTO docdb_store.parts VALUES (%s, %s, %s, %s, %s, %s, %s)
    RETURNING part_id, document_id
)
INSERT INTO docdb_store.part_pages (page_id, part_id, template_page_id, document_id)
SELECT page_id, part_id, template_page_id, document_id
FROM part, unnest(%s::bigint[], %s::bigint[]) AS page (page_id, template_page_id)
