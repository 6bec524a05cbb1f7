-- Notes that a collection was trained, though all its examples have been taken back.
INSERT INTO docdb_store.label_models (collection, for_articles, features, arrays)
SELECT %s, unnest(ARRAY[true, false]), '{}', ''
ON CONFLICT DO NOTHING
