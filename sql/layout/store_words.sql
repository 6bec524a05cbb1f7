-- Stores the words of a page.
INSERT INTO docdb_store.page_words (page_id, document_id, texts, numbers)
VALUES (%s, %s, %s, %s)
ON CONFLICT (page_id) DO UPDATE SET texts = excluded.texts, numbers = excluded.numbers
