-- A label model follows from the corrections that it was trained on. They are recorded, so that it
-- can be learnt again when one is taken back, its document is deleted, or a training is undone.

CREATE SEQUENCE docdb_store.label_trainings START 2;

-- A collection's models are those of its highest training.
CREATE TABLE docdb_store.label_examples (
    training    bigint NOT NULL,
    collection  text NOT NULL,
    document_id bigint NOT NULL REFERENCES docdb_store.documents ON DELETE CASCADE,
    block_id    bigint NOT NULL,  -- no key: a model still owes to the document when a block is redrawn
    label       text NOT NULL,
    PRIMARY KEY (collection, training, block_id)
);
CREATE INDEX label_examples_of_document ON docdb_store.label_examples (document_id);

INSERT INTO docdb_store.label_examples
SELECT 1, collection, document_id, block_id, label
FROM docdb_store.blocks
JOIN docdb_store.documents USING (document_id)
WHERE label_source = 'person' AND collection IN (SELECT collection FROM docdb_store.label_models);

-- The earlier models numbered their features, and some held mined rules. Each is learnt again from
-- its examples when it is first needed.
DROP TABLE docdb_store.label_models;

CREATE TABLE docdb_store.label_models (
    collection   text,
    for_articles boolean,
    features     text[],  -- the name of each column that the arrays refer to; none without examples
    arrays       bytea,  -- in NumPy's .npz format; null while the model is still to be learnt
    PRIMARY KEY (collection, for_articles),
    CHECK ((features IS NULL) = (arrays IS NULL))
);

INSERT INTO docdb_store.label_models (collection, for_articles)
SELECT DISTINCT collection, for_articles
FROM docdb_store.label_examples, unnest(ARRAY[true, false]) AS for_articles;
