-- Whether a third of the points in the index are removed ones.
SELECT 2 * removed_points > (SELECT count(*) FROM docdb_store.reference_points)
FROM docdb_store.template_set
