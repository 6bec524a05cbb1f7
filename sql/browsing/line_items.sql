-- A screenful of a collection's line items, with all their cells. One cell stands for its row: that
-- of the column to sort by, or else the first.
WITH leading_cells AS MATERIALIZED (
    SELECT field_id, CASE
        WHEN columns @> jsonb_build_array(jsonb_build_array(%(column)s::text)) THEN %(column)s
        ELSE columns -> 0 ->> 0
    END AS column_name
    FROM docdb_store.fields
    WHERE field_id = ANY (%(field_ids)s::bigint[])
), chosen_cells AS NOT MATERIALIZED (
    SELECT * FROM docdb_store.cell_readings AS cell
    -- As subqueries, these are asked for each cell that an index yields, and only until there are enough.
    WHERE (SELECT collection = %(collection)s AND status = 'done' FROM docdb_store.documents
           WHERE document_id = cell.document_id)
      AND (SELECT true FROM docdb_store.cell_entries  -- which lacks the rows that people have removed
           WHERE (first_page_id, field_id, row_number, column_name)
               = (cell.first_page_id, cell.field_id, cell.row_number, cell.column_name))
      AND (%(template)s::text IS NULL OR first_page_id IN (
          SELECT page_id FROM docdb.classifications WHERE template = %(template)s))
), shown AS (
    {ordered} OFFSET %(offset)s LIMIT %(limit)s
)
SELECT first_page_id, field_id, row_number, document_id, document.name, page.page_number,
       (SELECT status = 'unreadable' FROM docdb_store.entries
        WHERE (page_id, field_id) = (shown.first_page_id, shown.field_id)) AS is_in_doubt,
       (SELECT jsonb_object_agg(column_name, jsonb_build_array(status, value))
        FROM docdb_store.cell_entries
        WHERE (first_page_id, field_id, row_number) = (shown.first_page_id, shown.field_id, shown.row_number)
       ) AS cells
FROM (SELECT *, row_number() OVER () AS place FROM shown) AS shown
JOIN docdb_store.pages AS page ON page.page_id = shown.first_page_id
JOIN docdb_store.documents AS document USING (document_id)
ORDER BY place
