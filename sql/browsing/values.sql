-- A screenful of a collection's parts in the order of one column, with all their values.
WITH keys AS (
    SELECT part_id, min({key}) AS key
    FROM docdb_store.entries JOIN docdb_store.part_pages USING (page_id)
    WHERE field_id = ANY (%(field_ids)s::bigint[])
    GROUP BY part_id
), shown AS (
    SELECT part_id, document_id, name, first_page AS page_number, key, count(*) OVER () AS total
    FROM docdb_store.parts
    JOIN docdb_store.documents USING (document_id)
    LEFT JOIN keys USING (part_id)
    WHERE collection = %(collection)s AND status = 'done'
      AND (%(template)s::text IS NULL
           OR template_id = (SELECT template_id FROM docdb_store.templates WHERE name = %(template)s))
      AND (template_id IS NOT NULL OR EXISTS (SELECT FROM docdb_store.fields WHERE collection = %(collection)s))
    ORDER BY {by_key} document_id DESC, first_page
    OFFSET %(offset)s LIMIT %(limit)s
)
SELECT shown.*, (
    -- Where a page repeats, a person's word counts first, and then the first page that has a value.
    SELECT coalesce(jsonb_object_agg(
        field_id, jsonb_build_array(status, value)
        ORDER BY correction_id NULLS FIRST, status = 'read', status = 'unreadable', page_id DESC
    ), jsonb_build_object())
    FROM docdb_store.part_pages JOIN docdb_store.entries USING (page_id)
    WHERE part_id = shown.part_id
) AS cells
FROM shown
ORDER BY {by_key} document_id DESC, page_number
