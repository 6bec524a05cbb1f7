-- Keeps a page of an example as a reference of a template page.
INSERT INTO {store}.reference_pages
    (template_page_id, example_id, page_number, rotation, skew, image, is_unfilled)
VALUES (%s, %s, %s, %s, %s, %b, %s)
