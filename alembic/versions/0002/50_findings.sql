-- Documents' properties, named and pinned runs, significance, findings, and what was checked.

CREATE TABLE docdb_store.property_values (
    document_id bigint REFERENCES docdb_store.documents ON DELETE CASCADE,
    property    text,
    value       text NOT NULL,  -- a number or a date casts
    kind        text NOT NULL CHECK (kind IN ('text', 'number', 'date')),
    PRIMARY KEY (document_id, property)
);
CREATE INDEX values_of_property ON docdb_store.property_values (property);

ALTER TABLE docdb_store.runs ADD name text UNIQUE, ADD collections text[];
UPDATE docdb_store.runs SET collections = ARRAY[collection];
ALTER TABLE docdb_store.runs ALTER collections SET NOT NULL;

-- The run with which `check` checks a collection.
CREATE TABLE docdb_store.pins (
    collection text PRIMARY KEY,
    run_id     bigint NOT NULL REFERENCES docdb_store.runs ON DELETE CASCADE
);

-- Like its dictionaries, a run's phrases and cuts let its rules be tried on other documents.
CREATE TABLE docdb_store.phrases (
    run_id bigint REFERENCES docdb_store.runs ON DELETE CASCADE,
    phrase text,
    PRIMARY KEY (run_id, phrase)
);

CREATE TABLE docdb_store.cuts (
    run_id    bigint NOT NULL REFERENCES docdb_store.runs ON DELETE CASCADE,
    predicate text NOT NULL,
    name      text NOT NULL,  -- of a property or a field
    kind      text NOT NULL CHECK (kind IN ('number', 'date')),
    cut       text NOT NULL
);

-- The words that a run's sentences show for stems.
CREATE TABLE docdb_store.spellings (
    run_id bigint REFERENCES docdb_store.runs ON DELETE CASCADE,
    term   text,
    word   text,
    PRIMARY KEY (run_id, term, word)
);

ALTER TABLE docdb_store.rules
    ADD p_value double precision,
    ADD antecedent_document_count integer,
    ADD scope text,  -- as it stands in the sentence
    ADD scope_property_id integer;

ALTER TABLE docdb_store.violations
    ALTER rule_id DROP NOT NULL,
    ALTER run_id DROP NOT NULL,
    ADD kind text NOT NULL DEFAULT 'rule'
        CHECK (kind IN ('rule', 'incomplete_part', 'duplicate', 'assertion')),
    -- The document that a duplicate repeats, and that its sentence names.
    ADD other_document_id bigint REFERENCES docdb_store.documents ON DELETE CASCADE,
    ADD CHECK ((kind = 'rule') = (rule_id IS NOT NULL));
CREATE INDEX violations_of_other_document ON docdb_store.violations (other_document_id)
WHERE other_document_id IS NOT NULL;

-- Each document's latest check. It goes with its run, as that check's violations do.
CREATE TABLE docdb_store.checks (
    document_id bigint PRIMARY KEY REFERENCES docdb_store.documents ON DELETE CASCADE,
    run_id      bigint REFERENCES docdb_store.runs ON DELETE CASCADE,  -- null if no rule took part
    checked_at  timestamptz NOT NULL DEFAULT now()
);
INSERT INTO docdb_store.checks (document_id, run_id, checked_at)
SELECT document_id, max(run_id), max(checked_at) FROM docdb_store.violations GROUP BY document_id;

CREATE TABLE docdb_store.findings (
    finding_id         bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    found_at           timestamptz NOT NULL DEFAULT now(),
    collections        text[] NOT NULL,
    property           text,
    condition          text,
    rank               integer NOT NULL,
    group_name         text NOT NULL,
    sentence           text NOT NULL,
    documents          integer NOT NULL,
    of_documents       integer NOT NULL,
    other_documents    integer NOT NULL,
    of_other_documents integer NOT NULL,
    p_value            double precision NOT NULL,
    sql                text NOT NULL,
    place_sql          text,  -- the pages and blocks of the document `d` that show it; null if none can
    CHECK ((property IS NULL) <> (condition IS NULL))
);

-- The documents of which a finding's sentence is true.
CREATE TABLE docdb_store.finding_documents (
    finding_id  bigint REFERENCES docdb_store.findings ON DELETE CASCADE,
    document_id bigint REFERENCES docdb_store.documents ON DELETE CASCADE,
    in_group    boolean NOT NULL,
    PRIMARY KEY (finding_id, document_id)
);
CREATE INDEX findings_of_document ON docdb_store.finding_documents (document_id);
