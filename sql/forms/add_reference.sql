-- Keeps a page of an example as a reference of a template page.
INSERT INTO docdb_store.reference_pages
    (template_page_id, example_id, page_number, rotation, skew, image)
VALUES (%s, %s, %s, %s, %s, %b)
