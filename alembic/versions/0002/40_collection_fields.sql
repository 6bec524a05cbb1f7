-- Fields that a collection has learnt, fields of rows, best guesses, and assertions.

CREATE SCHEMA IF NOT EXISTS docdb_collections;

-- A field belongs to a template and has a zone there, or to a collection and is learnt.
ALTER TABLE docdb_store.fields DROP CONSTRAINT fields_kind_check, DROP CONSTRAINT fields_check;
ALTER TABLE docdb_store.fields
    ALTER template_id DROP NOT NULL,
    ADD collection text,
    ADD under text,
    ADD pattern text,
    ADD columns jsonb,  -- of rows: [[name, kind, head], ...]
    ADD preset text,  -- whose role it keeps, whatever its examples
    ADD UNIQUE (collection, name),
    ADD CONSTRAINT known_kind
        CHECK (kind IN ('text', 'number', 'date', 'checkbox', 'signature', 'rows')),
    ADD CONSTRAINT one_owner CHECK (num_nonnulls(template_id, collection) = 1),
    ADD CONSTRAINT rows_have_columns CHECK ((kind = 'rows') = (columns IS NOT NULL)),
    ADD CONSTRAINT one_place
        CHECK (num_nonnulls(box, beside, columns) = 1 OR num_nonnulls(box, beside, template_id) = 0);
COMMENT ON COLUMN docdb_store.fields.beside IS 'Its labels, one a line.';

ALTER TABLE docdb_store.field_views
    DROP CONSTRAINT field_views_pkey,
    DROP CONSTRAINT field_views_name_key;
ALTER TABLE docdb_store.field_views
    ADD view_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    ALTER template_id DROP NOT NULL,
    ADD UNIQUE (template_id),
    ADD collection text UNIQUE,
    ADD CHECK (num_nonnulls(template_id, collection) = 1);

-- Worked out from a field's corrections when it is needed, and dropped when they change.
CREATE TABLE docdb_store.field_models (
    field_id bigint PRIMARY KEY REFERENCES docdb_store.fields ON DELETE CASCADE,
    model jsonb NOT NULL  -- a docdb.fields.learning.model.Model
);

ALTER TABLE docdb_store.readings
    ADD document_id bigint,
    ADD guesses text[],
    ADD caption text,
    ADD is_withheld boolean NOT NULL DEFAULT false;  -- by an assertion: the value is its first guess
UPDATE docdb_store.readings AS reading SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = reading.page_id;
ALTER TABLE docdb_store.readings ALTER document_id SET NOT NULL;

-- With a row and a column, a correction is of one cell.
ALTER TABLE docdb_store.value_corrections
    ADD document_id bigint,
    ADD row_number integer,
    ADD column_name text,
    ADD CHECK ((row_number IS NULL) = (column_name IS NULL));
UPDATE docdb_store.value_corrections AS correction SET document_id = page.document_id
FROM docdb_store.pages AS page WHERE page.page_id = correction.page_id;
ALTER TABLE docdb_store.value_corrections ALTER document_id SET NOT NULL;

-- The cells of a field of rows. They hang on its reading, whose value is the number of rows.
CREATE TABLE docdb_store.cell_readings (
    first_page_id bigint,
    field_id bigint,
    row_number integer,
    column_name text,
    column_number smallint NOT NULL,
    page_id bigint NOT NULL,
    document_id bigint NOT NULL,
    confidence real NOT NULL,
    x0 real, y0 real, x1 real, y1 real,
    value text,
    text text,
    reason text,
    guesses text[],
    PRIMARY KEY (first_page_id, field_id, row_number, column_name),
    FOREIGN KEY (first_page_id, field_id) REFERENCES docdb_store.readings ON DELETE CASCADE,
    CHECK (value IS NULL OR reason IS NULL)
);
CREATE INDEX ON docdb_store.cell_readings (document_id);

CREATE TABLE docdb_store.assertions (
    assertion_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    template_id bigint REFERENCES docdb_store.templates ON DELETE CASCADE,
    collection text,
    condition text NOT NULL,
    CHECK (num_nonnulls(template_id, collection) = 1)
);

CREATE TABLE docdb_store.assertion_failures (
    part_id bigint REFERENCES docdb_store.parts ON DELETE CASCADE,
    assertion_id bigint REFERENCES docdb_store.assertions ON DELETE CASCADE,
    document_id bigint NOT NULL,
    page_id bigint NOT NULL,
    detail text NOT NULL,
    PRIMARY KEY (part_id, assertion_id)
);
CREATE INDEX ON docdb_store.assertion_failures (assertion_id);

-- A print's words are now kept for each reader, with their confidences.
DELETE FROM docdb_store.prints WHERE aspect <> 'ink';
