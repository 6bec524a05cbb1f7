-- The templates, with how many stored pages each has, and how many wait between it and another.
SELECT
    template.name, page_count, example_count, coalesce(found.pages, 0) AS pages_found,
    array_to_string(twins, ', ') AS twins, template_id,
    coalesce(doubted.pages, 0) AS pages_ambiguous
FROM docdb.templates AS template
LEFT JOIN (
    SELECT template_id, count(*) AS pages FROM docdb.classifications GROUP BY template_id
) AS found USING (template_id)
LEFT JOIN (
    SELECT name, count(*) AS pages
    FROM docdb.classifications, unnest(ARRAY[candidate, runner_up]) AS name
    WHERE status = 'ambiguous'
    GROUP BY name
) AS doubted USING (name)
WHERE %(names)s::text[] IS NULL OR template.name = ANY(%(names)s)
ORDER BY template.name
