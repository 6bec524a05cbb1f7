-- A screenful of a collection's line items, with all their cells. One cell stands for its row: that
-- of the column to sort by, or else the first.
WITH leading_cells AS MATERIALIZED (
    SELECT field_id, CASE
        WHEN columns @> jsonb_build_array(jsonb_build_array(%(column)s::text)) THEN %(column)s
        ELSE columns -> 0 ->> 0
    END AS column_name
    FROM docdb_store.fields
    WHERE field_id = ANY (%(field_ids)s::bigint[])
), shown AS (
    SELECT first_page_id, field_id, row_number, document_id,
           CASE WHEN column_name = %(column)s THEN {key} END AS key
    FROM docdb_store.cell_entries
    WHERE ((field_id, column_name) IN (TABLE leading_cells)) IS TRUE
      AND (document_id IN (
          SELECT document_id FROM docdb_store.documents
          WHERE collection = %(collection)s AND status = 'done'
      )) IS TRUE  -- hashed, so that the cells can be walked in their documents' order
      AND (%(template)s::text IS NULL OR first_page_id IN (
          SELECT page_id FROM docdb.classifications WHERE template = %(template)s))
    ORDER BY {by_key} document_id DESC, first_page_id, field_id, row_number
    OFFSET %(offset)s LIMIT %(limit)s
)
SELECT shown.*, document.name, page.page_number,
       (SELECT status = 'unreadable' FROM docdb_store.entries
        WHERE (page_id, field_id) = (shown.first_page_id, shown.field_id)) AS is_in_doubt,
       (SELECT jsonb_object_agg(column_name, jsonb_build_array(status, value))
        FROM docdb_store.cell_entries
        WHERE (first_page_id, field_id, row_number) = (shown.first_page_id, shown.field_id, shown.row_number)
       ) AS cells
FROM shown
JOIN docdb_store.documents AS document USING (document_id)
JOIN docdb_store.pages AS page ON page.page_id = shown.first_page_id
ORDER BY {by_key} shown.document_id DESC, first_page_id, field_id, row_number
