-- The posterior of each template page: its share of the k nearest neighbours of a page's vectors.
SELECT template_page_id, count(*) / sum(count(*)) OVER ()::float8
FROM unnest(%b::vector[]) AS probe,
LATERAL (
    SELECT template_page_id FROM {store}.vote_points
    ORDER BY point <-> probe
    LIMIT %s
) AS nearest
GROUP BY template_page_id
