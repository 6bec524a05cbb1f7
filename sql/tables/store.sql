-- Stores the cells of some blocks of a document.
INSERT INTO docdb_store.tables (
    block_id, document_id, header_rows, is_header_assumed, column_edges, row_edges,
    row_numbers, column_numbers, row_spans, column_spans, texts
)
SELECT block_id, %s, header_rows, is_header_assumed, column_edges, row_edges,
       row_numbers, column_numbers, row_spans, column_spans, texts
FROM json_populate_recordset(NULL::docdb_store.tables, %s::json)
ON CONFLICT (block_id) DO NOTHING
