-- A screenful of a collection's line items in the order of one column, with all their cells.
WITH shown AS (
    SELECT first_page_id, field_id, row_number, cell.page_id, document_id, name,
           CASE WHEN column_name = %(column)s THEN {key} END AS key, count(*) OVER () AS total
    FROM docdb_store.cell_entries AS cell
    JOIN docdb_store.documents AS document USING (document_id)
    WHERE field_id = ANY (%(field_ids)s::bigint[])
      AND coalesce(column_name = %(column)s, column_number = (
          SELECT min(column_number) FROM docdb_store.cell_readings
          WHERE (first_page_id, field_id, row_number) = (cell.first_page_id, cell.field_id, cell.row_number)
      ))
      AND collection = %(collection)s AND document.status = 'done'
      AND (%(template)s::text IS NULL OR first_page_id IN (
          SELECT page_id FROM docdb.classifications WHERE template = %(template)s))
    ORDER BY key {direction} NULLS LAST, document_id DESC, first_page_id, field_id, row_number
    OFFSET %(offset)s LIMIT %(limit)s
)
SELECT shown.*, page.page_number,
       (SELECT status = 'unreadable' FROM docdb_store.entries
        WHERE (page_id, field_id) = (shown.first_page_id, shown.field_id)) AS is_in_doubt,
       (SELECT jsonb_object_agg(column_name, jsonb_build_array(status, value))
        FROM docdb_store.cell_entries
        WHERE (first_page_id, field_id, row_number) = (shown.first_page_id, shown.field_id, shown.row_number)
       ) AS cells
FROM shown JOIN docdb_store.pages AS page ON page.page_id = shown.first_page_id
ORDER BY key {direction} NULLS LAST, shown.document_id DESC, first_page_id, field_id, row_number
