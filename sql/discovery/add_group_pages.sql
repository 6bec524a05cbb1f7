-- Stores the groups, without any page that was deleted while they were sought.
INSERT INTO docdb_store.group_pages (page_id, group_number, form_page, rank, example)
SELECT *
FROM unnest(%s::bigint[], %s::integer[], %s::integer[], %s::integer[], %s::integer[])
    AS grouped (page_id, group_number, form_page, rank, example)
WHERE EXISTS (SELECT FROM docdb_store.pages WHERE page_id = grouped.page_id)
