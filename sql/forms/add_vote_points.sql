-- Indexes a reference's vectors for the vote method.
INSERT INTO {store}.vote_points (template_page_id, point)
SELECT %s, unnest(%b::vector[])
