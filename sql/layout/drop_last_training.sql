-- Removes the examples of the last training, of one collection or of all. Gives its collections.
WITH chosen AS (
    SELECT collection, training FROM docdb_store.label_examples
    WHERE collection = coalesce(%(collection)s, collection)
), dropped AS (
    DELETE FROM docdb_store.label_examples
    WHERE collection IN (SELECT collection FROM chosen)
      AND training = (SELECT max(training) FROM chosen)
    RETURNING collection
)
SELECT DISTINCT collection FROM dropped ORDER BY collection
