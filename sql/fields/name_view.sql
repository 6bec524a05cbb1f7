-- Records the name of a template's or a collection's view.
WITH old AS (
    DELETE FROM docdb_store.field_views
    WHERE template_id = %(template_id)s OR collection = %(collection)s
    RETURNING 1
)
INSERT INTO docdb_store.field_views (template_id, collection, name)
SELECT %(template_id)s, %(collection)s, %(name)s FROM (SELECT count(*) FROM old) AS first
