-- Keeps a reference's words, unless it is being removed.
INSERT INTO {store}.reference_words (reference_id, language, excerpt, texts, numbers)
SELECT reference_id, %(language)s, %(excerpt)s, %(texts)s::text[], %(numbers)b
FROM {store}.reference_pages
WHERE reference_id = %(reference_id)s
FOR KEY SHARE SKIP LOCKED
