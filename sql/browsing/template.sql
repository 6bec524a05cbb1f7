-- A template, with the names of its examples and the ids of its twins.
SELECT t.template_id, t.name, t.page_count, t.created_at,
       ARRAY(SELECT name FROM docdb_store.template_examples AS e
             WHERE e.template_id = t.template_id ORDER BY example_id) AS examples,
       (SELECT coalesce(jsonb_object_agg(name, template_id), '{}') FROM docdb_store.templates
        WHERE name = ANY (t.twins)) AS twins
FROM docdb.templates AS t
WHERE t.template_id = %s
