-- What a document's collection has learned for articles, or for other documents.
SELECT vocabulary, forest, rule_set
FROM docdb_store.label_models JOIN docdb_store.documents USING (collection)
WHERE document_id = %s AND for_articles = %s
