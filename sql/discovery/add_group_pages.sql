-- Stores the groups, without any page that was deleted while they were sought.
INSERT INTO docdb_store.group_pages (page_id, group_number, form_page, rank, example, document_id)
SELECT grouped.*, document_id
FROM unnest(%s::bigint[], %s::integer[], %s::integer[], %s::integer[], %s::integer[])
    AS grouped (page_id, group_number, form_page, rank, example)
JOIN docdb_store.pages USING (page_id)
