-- The cells of a block, as parallel arrays: a row for each cell would cost more than reading it.
-- They stay when the block gets another label, and show again when it is a table once more.
CREATE TABLE docdb_store.tables (
    block_id          bigint PRIMARY KEY REFERENCES docdb_store.blocks ON DELETE CASCADE,
    document_id       bigint NOT NULL,
    first_block_id    bigint,  -- of a table that began on an earlier page
    header_rows       integer NOT NULL,
    is_header_assumed boolean NOT NULL,  -- nothing but its place says that the first row is one
    is_headless       boolean NOT NULL DEFAULT false,  -- and the page before shows that it is not
    column_edges      real[] NOT NULL,  -- 0 to 1; one more than there are columns
    row_edges         real[] NOT NULL,
    row_numbers       integer[] NOT NULL,
    column_numbers    integer[] NOT NULL,
    row_spans         integer[] NOT NULL,
    column_spans      integer[] NOT NULL,
    texts             text[] NOT NULL
);
-- One document's tables.
CREATE INDEX tables_of_document ON docdb_store.tables (document_id);
