-- The posterior of each template page: its share of the k nearest neighbours of a page's vectors.
SELECT template_page_id, count(*) / sum(count(*)) OVER ()::float8
FROM json_array_elements_text(%s::json) AS probe,
LATERAL (
    SELECT template_page_id FROM docdb_store.vote_points
    ORDER BY point <-> (SELECT probe::vector)
    LIMIT %s
) AS nearest
GROUP BY template_page_id
