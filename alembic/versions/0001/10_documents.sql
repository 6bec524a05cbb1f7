-- Documents, where they were found, their bytes and their pages.

CREATE TABLE docdb_store.documents (
    document_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    collection text NOT NULL DEFAULT 'default',
    name text NOT NULL,
    sha256 text,  -- in hex; null for a file that was refused unread
    page_count integer,
    status text NOT NULL DEFAULT 'queued'
        CHECK (status IN ('queued', 'running', 'done', 'failed')),
    error text,
    ingested_at timestamptz NOT NULL DEFAULT now(),
    language text NOT NULL DEFAULT 'eng',
    use_ocr boolean NOT NULL DEFAULT true,
    password text,  -- kept only where the original cannot be opened without it
    UNIQUE (sha256, collection),
    CHECK (status <> 'failed' OR error IS NOT NULL)
);
-- The backlog and the failures, without reading the finished documents.
CREATE INDEX ON docdb_store.documents (status) WHERE status <> 'done';

CREATE TABLE docdb_store.document_files (
    document_id bigint NOT NULL REFERENCES docdb_store.documents ON DELETE CASCADE,
    path text NOT NULL,
    modified_at timestamptz NOT NULL,
    stamp text NOT NULL,  -- size and times: a file with the same stamp is not read again
    -- Set by --replace. The old document stays until this one is finished.
    superseded_by bigint REFERENCES docdb_store.documents ON DELETE SET NULL
);
-- A path can be longer than a B-tree allows.
CREATE INDEX ON docdb_store.document_files USING hash (path);
CREATE INDEX ON docdb_store.document_files (document_id);
CREATE INDEX ON docdb_store.document_files (superseded_by) WHERE superseded_by IS NOT NULL;

-- Shared by the documents with the same bytes in different collections.
CREATE TABLE docdb_store.originals (
    sha256 text,
    position integer,
    bytes bytea NOT NULL,
    PRIMARY KEY (sha256, position)
);
-- Scans and PDFs are compressed already.
ALTER TABLE docdb_store.originals ALTER bytes SET STORAGE EXTERNAL;

CREATE TABLE docdb_store.pages (
    page_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    document_id bigint NOT NULL REFERENCES docdb_store.documents ON DELETE CASCADE,
    page_number integer NOT NULL CHECK (page_number > 0),
    width real NOT NULL,
    height real NOT NULL,
    rotation smallint NOT NULL DEFAULT 0 CHECK (rotation IN (0, 90, 180, 270)),
    skew real NOT NULL DEFAULT 0,
    is_blank boolean NOT NULL DEFAULT false,
    text_source text,
    UNIQUE (document_id, page_number)
);

-- The passwords and tokens that docdb has handed out.
CREATE TABLE docdb_store.secrets (
    name text PRIMARY KEY,
    secret text NOT NULL
);

-- Whether a job is the last of its document.
CREATE INDEX ON docdb_queue.procrastinate_jobs (((args ->> 'document_id')::bigint));
