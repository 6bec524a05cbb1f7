-- The built-in relations of pages and wholes: next_page and part_of.
SELECT *, 'next_page'
FROM (
    SELECT o.object_id,
           lead(o.object_id) OVER (PARTITION BY o.document_id ORDER BY p.page_number) AS next_id
    FROM pg_temp.objects AS o JOIN docdb_store.pages AS p ON (o.kind, o.id) = ('page', p.page_id)
    WHERE NOT p.is_blank  -- the back of a sheet does not part two pages
) AS each
WHERE next_id IS NOT NULL
UNION ALL
SELECT part.object_id, whole.object_id, 'part_of'
FROM pg_temp.objects AS part
CROSS JOIN LATERAL (VALUES ('page', part.page_id), ('document', part.document_id)) AS owner (kind, id)
JOIN pg_temp.objects AS whole ON (whole.kind, whole.id) = (owner.kind, owner.id)
WHERE part.kind <> whole.kind
