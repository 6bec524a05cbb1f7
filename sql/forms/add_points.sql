-- Indexes a reference's descriptors, given as a JSON array of arrays.
INSERT INTO docdb_store.reference_points (template_page_id, descriptor)
SELECT %s, descriptor::vector FROM json_array_elements_text(%s::json) AS descriptor
