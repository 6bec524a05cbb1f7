-- Adds a template's points to those removed, and says whether they are now a third of the index.
UPDATE docdb_store.template_set
SET removed_points = removed_points + (
    SELECT count(*) FROM docdb_store.reference_points
    JOIN docdb_store.template_pages USING (template_page_id)
    WHERE template_id = %s
)
RETURNING 3 * removed_points > (SELECT count(*) FROM docdb_store.reference_points)
