-- The words of a reference, read when first needed. There is no key, so that two jobs that read
-- the same ones never wait for each other.
CREATE TABLE docdb_store.reference_words (
    reference_id bigint NOT NULL REFERENCES docdb_store.reference_pages ON DELETE CASCADE,
    language text NOT NULL,
    excerpt text NOT NULL CHECK (excerpt IN ('all', 'heading', 'edges')),
    texts text[] NOT NULL,
    numbers bytea NOT NULL  -- a NumPy array, with lengths in the reference's frame
);
CREATE INDEX ON docdb_store.reference_words (reference_id);

-- Which tiles of a lone example a page shows. Masks are computed from these whenever needed.
CREATE TABLE docdb_store.sightings (
    page_id bigint PRIMARY KEY REFERENCES docdb_store.identifications ON DELETE CASCADE,
    document_id bigint NOT NULL,
    template_page_id bigint NOT NULL,  -- without a foreign key, like an identification's
    shown bit varying NOT NULL,
    rank text,  -- if the page is surely accepted: its place in an order that is not of arrival
    fits_mask boolean,  -- if its answer hangs on the mask: what that said
    CHECK (num_nonnulls(rank, fits_mask) = 1)
);
CREATE INDEX ON docdb_store.sightings (template_page_id, rank);
CREATE INDEX ON docdb_store.sightings (template_page_id) WHERE rank IS NULL;
