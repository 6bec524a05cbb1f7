-- at_page: where a page, or a block's page, stands. In a short document it has several places.
SELECT int4send(o.object_id), 'at_page', place.name
FROM docdb_store.pages AS p
JOIN docdb_store.documents AS d USING (document_id)
JOIN LATERAL (VALUES
    ('first', p.page_number = 1),
    ('intermediate', p.page_number > 1 AND p.page_number < d.page_count - 1),
    ('last_but_one', p.page_number = d.page_count - 1),
    ('last', p.page_number = d.page_count)
) AS place (name, holds) ON place.holds
JOIN pg_temp.objects AS o USING (page_id)
