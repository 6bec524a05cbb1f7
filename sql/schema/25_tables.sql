-- Tables and their cells. The views in docdb_store also show documents that are being ingested.

-- The label table, and those that a user's hierarchy puts under it.
CREATE OR REPLACE VIEW docdb_store.table_labels AS
WITH RECURSIVE under (label) AS (
    SELECT label FROM docdb_store.labels WHERE label = 'table'
    UNION
    SELECT l.label FROM docdb_store.labels AS l JOIN under ON l.parent = under.label
)
SELECT label FROM under;

-- The blocks that have cells and are labelled as tables; in a hierarchy without that label, all.
CREATE OR REPLACE VIEW docdb_store.table_blocks AS
SELECT t.block_id, t.document_id, coalesce(t.first_block_id, t.block_id) AS table_id,
       b.page_id, b.page_number, b.reading_order,
       cardinality(t.row_edges) - 1 AS row_count, cardinality(t.column_edges) - 1 AS column_count,
       CASE WHEN t.is_headless THEN 0 ELSE t.header_rows END AS header_rows
FROM docdb_store.tables AS t
JOIN docdb_store.blocks AS b USING (block_id)
WHERE b.label IN (SELECT label FROM docdb_store.table_labels)
    OR NOT EXISTS (SELECT FROM docdb_store.labels WHERE label = 'table');

CREATE OR REPLACE VIEW docdb_store.table_cells AS
SELECT b.block_id, b.document_id, b.table_id, c.row_number, c.column_number,
       c.row_span, c.column_span, c.row_number <= b.header_rows AS is_header, c.text,
       t.column_edges[c.column_number] AS x0, t.row_edges[c.row_number] AS y0,
       t.column_edges[c.column_number + c.column_span] AS x1,
       t.row_edges[c.row_number + c.row_span] AS y1,
       b.page_id, b.page_number
FROM docdb_store.table_blocks AS b
JOIN docdb_store.tables AS t USING (block_id)
CROSS JOIN LATERAL unnest(t.row_numbers, t.column_numbers, t.row_spans, t.column_spans, t.texts)
    AS c (row_number, column_number, row_span, column_span, text);

CREATE OR REPLACE VIEW docdb.table_cells AS
SELECT c.block_id, c.document_id, c.table_id, c.row_number, c.column_number,
       c.row_span, c.column_span, c.is_header, c.text, c.x0, c.y0, c.x1, c.y1,
       c.page_id, c.page_number
FROM docdb_store.table_cells AS c
JOIN docdb_store.documents AS d ON d.document_id = c.document_id AND d.status = 'done';

COMMENT ON VIEW docdb.table_cells IS 'The cells of each table, empty ones included. A cell that spans has one row here.';
COMMENT ON COLUMN docdb.table_cells.block_id IS 'The table''s block on this page.';
COMMENT ON COLUMN docdb.table_cells.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.table_cells.table_id IS 'Identifies the table on all of its pages: the id of its first block.';
COMMENT ON COLUMN docdb.table_cells.row_number IS 'The cell''s first row, from 1 within the block.';
COMMENT ON COLUMN docdb.table_cells.column_number IS 'Its first column, from 1.';
COMMENT ON COLUMN docdb.table_cells.row_span IS 'How many rows it covers.';
COMMENT ON COLUMN docdb.table_cells.column_span IS 'How many columns it covers.';
COMMENT ON COLUMN docdb.table_cells.is_header IS 'Whether it stands in the rows that name the columns.';
COMMENT ON COLUMN docdb.table_cells.text IS 'Its lines, joined; empty if it has none.';
COMMENT ON COLUMN docdb.table_cells.x0 IS 'Left edge of its place in the grid: 0 to 1, from the left of the upright page.';
COMMENT ON COLUMN docdb.table_cells.y0 IS 'Top edge: 0 to 1, from the top of the upright page.';
COMMENT ON COLUMN docdb.table_cells.x1 IS 'Right edge: 0 to 1.';
COMMENT ON COLUMN docdb.table_cells.y1 IS 'Bottom edge: 0 to 1.';
COMMENT ON COLUMN docdb.table_cells.page_id IS 'The block''s page.';
COMMENT ON COLUMN docdb.table_cells.page_number IS 'That page''s number, from 1.';
