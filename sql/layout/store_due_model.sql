-- Stores a model that was still to be learnt. Whoever holds its row is storing one too.
UPDATE docdb_store.label_models
SET features = %(features)s, arrays = %(arrays)s
WHERE (collection, for_articles) = (
    SELECT collection, for_articles
    FROM docdb_store.label_models
    WHERE collection = %(collection)s AND for_articles = %(for_articles)s AND arrays IS NULL
    FOR UPDATE SKIP LOCKED
)
