-- A template, with the names of its examples, its twins, and the newest pages that it has.
WITH found AS MATERIALIZED (
    SELECT page_id FROM docdb.classifications WHERE template_id = %(template)s
)
SELECT t.template_id, t.name, t.page_count, t.created_at,
       ARRAY(SELECT name FROM docdb_store.template_examples AS e
             WHERE e.template_id = t.template_id ORDER BY example_id) AS examples,
       (SELECT jsonb_object_agg(name, template_id) FROM docdb_store.templates
        WHERE name = ANY (t.twins)) AS twins,
       (SELECT count(*) FROM found) AS pages_found,
       ARRAY(SELECT page_id FROM found ORDER BY page_id DESC LIMIT %(pages)s) AS page_ids
FROM docdb.templates AS t
WHERE t.template_id = %(template)s
