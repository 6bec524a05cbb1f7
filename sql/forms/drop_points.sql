-- Removes the points of template pages, and counts them: the index holds them until it is rebuilt.
WITH dropped AS (
    DELETE FROM docdb_store.reference_points WHERE template_page_id = ANY(%s::bigint[]) RETURNING 1
)
UPDATE docdb_store.template_set SET removed_points = removed_points + (SELECT count(*) FROM dropped)
