-- Discovered forms, the parts of documents, fields and their values.

-- The latest discovery's groups of unknown pages.
CREATE TABLE docdb_store.group_pages (
    page_id bigint PRIMARY KEY REFERENCES docdb_store.pages ON DELETE CASCADE,
    group_number integer NOT NULL,
    form_page integer NOT NULL,
    rank integer NOT NULL,  -- among the group's pages with that form_page; 1 is the most typical
    example integer  -- which example of the group's template it would be a page of, if any
);
CREATE INDEX ON docdb_store.group_pages (group_number, rank);

-- A part has the id of its first page, so it keeps its id when its document is split again.
CREATE TABLE docdb_store.parts (
    part_id bigint PRIMARY KEY REFERENCES docdb_store.pages ON DELETE CASCADE,
    document_id bigint NOT NULL,
    first_page integer NOT NULL,
    last_page integer NOT NULL CHECK (last_page >= first_page),
    template_id bigint,  -- without a foreign key, like an identification's template pages
    is_complete boolean
);
CREATE INDEX ON docdb_store.parts (document_id);
CREATE INDEX ON docdb_store.parts (template_id);

CREATE TABLE docdb_store.part_pages (
    page_id bigint PRIMARY KEY REFERENCES docdb_store.pages ON DELETE CASCADE,
    part_id bigint NOT NULL REFERENCES docdb_store.parts ON DELETE CASCADE,
    template_page_id bigint  -- null for a blank page or an attachment
);
CREATE INDEX ON docdb_store.part_pages (part_id);

-- What a page's words say of its place in a form, kept so that splitting a batch again is quick.
CREATE TABLE docdb_store.page_cues (
    page_id bigint PRIMARY KEY REFERENCES docdb_store.pages ON DELETE CASCADE,
    number integer,
    total integer,
    serial text
);

-- Documents whose parts and values may be out of date: see sql/schema/42_unsettled.sql.
-- A document may be here several times, so that marking it never waits.
CREATE TABLE docdb_store.unsettled (document_id bigint NOT NULL);
CREATE INDEX ON docdb_store.unsettled (document_id);

-- A field lies in a box of a template page's image, or beside printed words on any page.
CREATE TABLE docdb_store.fields (
    field_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    template_id bigint NOT NULL REFERENCES docdb_store.templates ON DELETE CASCADE,
    name text NOT NULL CHECK (octet_length(name) BETWEEN 1 AND 63),  -- it names a column
    kind text NOT NULL CHECK (kind IN ('text', 'number', 'date', 'checkbox', 'signature')),
    template_page_id bigint REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    box real[] CHECK (cardinality(box) = 4),
    beside text,
    side text CHECK (side IN ('right', 'below', 'left', 'above')),
    notation text CHECK (notation IN ('dmy', 'mdy', 'ymd', 'point', 'comma')),
    description text,
    UNIQUE (template_id, name),
    CHECK (num_nonnulls(template_page_id, box) + num_nonnulls(beside, side) = 2),
    CHECK ((box IS NULL) = (template_page_id IS NULL))
);
CREATE INDEX ON docdb_store.fields (template_page_id);

-- Each template's view in docdb_fields. A template's name can be too long for a view's.
CREATE TABLE docdb_store.field_views (
    template_id bigint PRIMARY KEY REFERENCES docdb_store.templates ON DELETE CASCADE,
    name text NOT NULL UNIQUE
);

-- Template pages whose example was searched for a fillable PDF's own fields.
CREATE TABLE docdb_store.searched_examples (
    template_page_id bigint PRIMARY KEY REFERENCES docdb_store.template_pages ON DELETE CASCADE
);

-- What is printed on a template page, worked out when first needed.
CREATE TABLE docdb_store.prints (
    template_page_id bigint REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    aspect text,  -- 'ink', or the languages in which its words were read
    version bigint NOT NULL,  -- of the template page
    packed bytea NOT NULL,
    PRIMARY KEY (template_page_id, aspect)
);
ALTER TABLE docdb_store.prints ALTER packed SET STORAGE EXTERNAL;

-- What the pixels say. A row for each page with a box; a row for each part with `beside`.
CREATE TABLE docdb_store.readings (
    page_id bigint REFERENCES docdb_store.pages ON DELETE CASCADE,
    field_id bigint REFERENCES docdb_store.fields ON DELETE CASCADE,
    version bigint NOT NULL,  -- of the template page whose print was taken away
    confidence real NOT NULL,
    x0 real, y0 real, x1 real, y1 real,
    value text,
    text text,
    reason text,
    PRIMARY KEY (page_id, field_id),
    CHECK (value IS NULL OR reason IS NULL)
);
CREATE INDEX ON docdb_store.readings (field_id);
-- The values that wait for a person.
CREATE INDEX ON docdb_store.readings (page_id) WHERE reason IS NOT NULL;

-- What people say. The latest counts; earlier ones stay, for undo.
CREATE TABLE docdb_store.value_corrections (
    correction_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    page_id bigint NOT NULL REFERENCES docdb_store.pages ON DELETE CASCADE,
    field_id bigint NOT NULL REFERENCES docdb_store.fields ON DELETE CASCADE,
    value text,
    corrected_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON docdb_store.value_corrections (page_id, field_id, correction_id);
CREATE INDEX ON docdb_store.value_corrections (field_id);
