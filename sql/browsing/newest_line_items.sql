-- For line_items.sql: the rows of the newest documents first.
SELECT first_page_id, field_id, row_number
FROM chosen_cells
WHERE ((field_id, column_name) IN (TABLE leading_cells)) IS TRUE  -- hashed, so the index gives the order
ORDER BY document_id DESC, first_page_id, field_id, row_number
