-- For line_items.sql: the rows by a column. Empty cells come last, and then tables that lack the column.
-- The index gives the first few that were read, and the corrected ones are sorted in among them.
SELECT first_page_id, field_id, row_number
FROM leading_cells AS lead, LATERAL (
    SELECT first_page_id, row_number, value
    FROM unnest(ARRAY[false, true]) AS is_empty, LATERAL (
        SELECT * FROM chosen_cells AS cell
        WHERE (field_id, column_name, value IS NULL) = (lead.field_id, lead.column_name, is_empty)
          AND NOT EXISTS (
              SELECT FROM docdb_store.value_corrections
              WHERE (page_id, field_id, row_number, column_name)
                  = (cell.first_page_id, cell.field_id, cell.row_number, cell.column_name)
          )
        ORDER BY {order}
        LIMIT %(offset)s::bigint + %(limit)s
    ) AS read
    UNION ALL
    SELECT first_page_id, row_number, correction.value
    FROM docdb_store.latest_corrections AS correction
    JOIN chosen_cells AS cell USING (field_id, row_number, column_name)
    WHERE (field_id, column_name, first_page_id) = (lead.field_id, lead.column_name, correction.page_id)
) AS candidates
ORDER BY column_name <> %(column)s, value IS NULL, {order}, field_id
