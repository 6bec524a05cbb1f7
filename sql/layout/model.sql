-- What a collection has learnt for articles, or for other documents.
SELECT features, arrays
FROM docdb_store.label_models
WHERE collection = %(collection)s AND for_articles = %(for_articles)s
