-- Templates, what was learnt from their examples, and which template each page is.

-- One row. Each change of the templates locks it, so they happen one at a time.
CREATE TABLE docdb_store.template_set (
    version bigint NOT NULL DEFAULT 0,
    removed_points bigint NOT NULL DEFAULT 0,  -- that the index of reference_points still holds
    vote_version bigint,  -- the version on which the vote method was trained
    vote_basis bytea
);
INSERT INTO docdb_store.template_set DEFAULT VALUES;

CREATE TABLE docdb_store.templates (
    template_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    name text NOT NULL UNIQUE,
    created_at timestamptz NOT NULL DEFAULT now()
);

CREATE TABLE docdb_store.template_examples (
    example_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    template_id bigint NOT NULL REFERENCES docdb_store.templates ON DELETE CASCADE,
    name text NOT NULL,
    sha256 text NOT NULL,
    original bytea,  -- kept for a PDF given as a file, which may be fillable
    UNIQUE (template_id, sha256)
);

CREATE TABLE docdb_store.template_pages (
    template_page_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    template_id bigint NOT NULL REFERENCES docdb_store.templates ON DELETE CASCADE,
    page_number integer NOT NULL,
    version bigint NOT NULL,  -- of the template set, when the page last changed
    model bytea,  -- features and print of its references, as NumPy arrays
    UNIQUE (template_id, page_number)
);
ALTER TABLE docdb_store.template_pages ALTER model SET STORAGE EXTERNAL;

-- A page of an example. A template page's first one never changes: boxes are drawn on it.
CREATE TABLE docdb_store.reference_pages (
    reference_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    template_page_id bigint NOT NULL REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    example_id bigint NOT NULL REFERENCES docdb_store.template_examples ON DELETE CASCADE,
    page_number integer NOT NULL,  -- in the example
    rotation smallint NOT NULL,
    skew real NOT NULL,
    image bytea NOT NULL  -- upright and grey, as PNG
);
CREATE INDEX ON docdb_store.reference_pages (template_page_id);
CREATE INDEX ON docdb_store.reference_pages (example_id);
ALTER TABLE docdb_store.reference_pages ALTER image SET STORAGE EXTERNAL;

-- pgvector 0.8.1 can corrupt an HNSW index that is built in parallel, or vacuumed during an
-- insert. So neither happens: the table is rewritten once enough of it has been removed.
CREATE TABLE docdb_store.reference_points (
    template_page_id bigint NOT NULL REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    descriptor vector(48) NOT NULL
) WITH (autovacuum_enabled = false, parallel_workers = 0);
CREATE INDEX ON docdb_store.reference_points (template_page_id);
CREATE INDEX ON docdb_store.reference_points
    USING hnsw (descriptor vector_ip_ops) WITH (m = 12, ef_construction = 32);

-- Template pages so alike that only landmarks tell them apart. A pair has a row each way round.
CREATE TABLE docdb_store.twins (
    template_page_id bigint REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    twin_page_id bigint REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    landmarks bytea NOT NULL,
    PRIMARY KEY (template_page_id, twin_page_id)
);
CREATE INDEX ON docdb_store.twins (twin_page_id);
ALTER TABLE docdb_store.twins ALTER landmarks SET STORAGE EXTERNAL;

-- The vote method's prototypes, padded with zeros to suit any number of components.
CREATE TABLE docdb_store.vote_points (
    template_page_id bigint NOT NULL,
    point vector(64) NOT NULL
) WITH (autovacuum_enabled = false, parallel_workers = 0);
CREATE INDEX ON docdb_store.vote_points
    USING hnsw (point vector_l2_ops) WITH (m = 12, ef_construction = 32);

-- The cross method's candidate sub-images of each template page, best first.
CREATE TABLE docdb_store.cross_candidates (
    template_page_id bigint PRIMARY KEY REFERENCES docdb_store.template_pages ON DELETE CASCADE,
    version bigint NOT NULL,  -- of the template set, when they were chosen
    candidates bytea NOT NULL
);

-- Which of them discriminate it from each other page.
CREATE TABLE docdb_store.cross_landmarks (
    template_page_id bigint REFERENCES docdb_store.cross_candidates ON DELETE CASCADE,
    other_page_id bigint REFERENCES docdb_store.cross_candidates ON DELETE CASCADE,
    positions integer[] NOT NULL,
    PRIMARY KEY (template_page_id, other_page_id)
);
CREATE INDEX ON docdb_store.cross_landmarks (other_page_id);

-- What the pixels say. Template pages are named without foreign keys, so that removing a template
-- neither waits for an ingest nor fails it: views treat one that is gone as unknown.
CREATE TABLE docdb_store.identifications (
    page_id bigint PRIMARY KEY REFERENCES docdb_store.pages ON DELETE CASCADE,
    document_id bigint NOT NULL,
    version bigint NOT NULL,  -- of the template set that it saw
    status text NOT NULL CHECK (status IN ('accepted', 'ambiguous', 'unknown', 'blank')),
    confidence real NOT NULL,
    candidate_page_id bigint,
    runner_up_page_id bigint,
    twin_page_ids bigint[] NOT NULL,  -- that the pixels do not rule out
    settled_page_id bigint,  -- the one of those, or the candidate, that its neighbours chose
    settled_confidence real
);
CREATE INDEX ON docdb_store.identifications (document_id);
-- The stale ones.
CREATE INDEX ON docdb_store.identifications (version);

-- The wide part of an identification.
CREATE TABLE docdb_store.evidence (
    page_id bigint PRIMARY KEY REFERENCES docdb_store.identifications ON DELETE CASCADE,
    alignments jsonb NOT NULL,  -- by template page: from its image to the page as declared
    regions bytea NOT NULL,
    probes bytea  -- null if there was no template to look for
);

-- What people say. Earlier decisions stay, for undo.
CREATE SEQUENCE docdb_store.decision_ids;
CREATE TABLE docdb_store.decisions (
    decision_id bigint,  -- shared by the pages that were decided together
    page_id bigint REFERENCES docdb_store.pages ON DELETE CASCADE,
    template_page_id bigint REFERENCES docdb_store.template_pages ON DELETE CASCADE,  -- null: no form
    alignment jsonb,
    is_current boolean NOT NULL DEFAULT true,
    decided_at timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (page_id, decision_id)
);
CREATE UNIQUE INDEX ON docdb_store.decisions (page_id) WHERE is_current;
CREATE INDEX ON docdb_store.decisions (decision_id);
CREATE INDEX ON docdb_store.decisions (template_page_id);
