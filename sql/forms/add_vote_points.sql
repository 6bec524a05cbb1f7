-- Indexes a reference's vectors for the vote method, given as a JSON array of arrays.
INSERT INTO docdb_store.vote_points (template_page_id, point)
SELECT %s, point::vector FROM json_array_elements_text(%s::json) AS point
