-- The template pages that have a reference from these examples: each with the references that it
-- has besides, the place from 0 of the first of those, and whether its template has any such.
WITH reference AS (
    SELECT
        template_page_id, reference_id, example_id <> ALL(%s::bigint[]) AS stays,
        row_number() OVER (PARTITION BY template_page_id ORDER BY reference_id) - 1 AS place
    FROM docdb_store.reference_pages
), page AS (
    SELECT
        template_page_id, template.name, page_number, bool_and(stays) AS is_untouched,
        coalesce(array_agg(reference_id ORDER BY place) FILTER (WHERE stays), '{}') AS heirs,
        min(place) FILTER (WHERE stays) AS place_of_heir,
        bool_or(bool_or(stays)) OVER (PARTITION BY template.name) AS has_other_example
    FROM reference
    JOIN docdb_store.template_pages USING (template_page_id)
    JOIN docdb_store.templates AS template USING (template_id)
    GROUP BY template_page_id, template.name, page_number
)
SELECT template_page_id, name, page_number, heirs, place_of_heir, has_other_example
FROM page
WHERE NOT is_untouched
ORDER BY template_page_id
