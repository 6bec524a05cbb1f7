-- Stores the words of a page.
INSERT INTO docdb_store.page_words (page_id, document_id, texts, numbers, confidences, block_places)
VALUES (%s, %s, %s, %b, %b, %s::integer[])
ON CONFLICT (page_id) DO UPDATE
SET (texts, numbers, confidences, block_places)
    = (excluded.texts, excluded.numbers, excluded.confidences, excluded.block_places)
