-- The box of each row of the tables on some pages of a document, without their heads.
SELECT page_id, min(x0), min(y0), max(x1), min(y1)
FROM docdb_store.table_cells
WHERE document_id = %s AND page_id = ANY(%s::bigint[]) AND NOT is_header
GROUP BY page_id, block_id, row_number
