-- The template pages that a page's probes vote for, best first. Each probe's nearest points vote
-- for their pages, by how far their likeness (16129 at most: 127 squared) exceeds that of chance.
SELECT template_page_id, sum(vote) AS votes
FROM (
    SELECT
        nearest.template_page_id,
        max(greatest((likeness / 16129 - %(chance)s) / (1 - %(chance)s), 0) ^ 3) AS vote
    FROM unnest(%(probes)b::vector[]) WITH ORDINALITY AS probe (vector, position),
    LATERAL (
        SELECT template_page_id, -(descriptor <#> probe.vector) AS likeness
        FROM {store}.reference_points
        ORDER BY descriptor <#> probe.vector
        LIMIT %(neighbours)s
    ) AS nearest
    GROUP BY probe.position, nearest.template_page_id
) AS ballot
GROUP BY template_page_id
ORDER BY votes DESC, template_page_id
