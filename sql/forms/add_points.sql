-- Indexes a reference's descriptors.
INSERT INTO {store}.reference_points (template_page_id, descriptor)
SELECT %s, unnest(%b::vector[])
