-- What people say of where parts start. A page's latest row counts; earlier ones stay, for undo.
CREATE TABLE docdb_store.boundaries (
    boundary_id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    page_id bigint NOT NULL REFERENCES docdb_store.pages ON DELETE CASCADE,
    document_id bigint NOT NULL,
    starts_part boolean NOT NULL,
    decided_at timestamptz NOT NULL DEFAULT now()
);
CREATE INDEX ON docdb_store.boundaries (page_id, boundary_id);

ALTER TABLE docdb_store.parts ADD is_doubtful boolean NOT NULL DEFAULT false;
-- The boundaries that wait for a person.
CREATE INDEX ON docdb_store.parts (document_id) WHERE is_doubtful;

-- Cues are worked out from a page's words when they are needed, so those that lack this can go.
DELETE FROM docdb_store.page_cues;
ALTER TABLE docdb_store.page_cues ADD opening real NOT NULL;

-- No number is given twice, so one from an earlier discovery means no other group.
CREATE SEQUENCE docdb_store.group_numbers AS integer;
SELECT setval('docdb_store.group_numbers', max(group_number)) FROM docdb_store.group_pages;
