-- A template page's first references, each with its words or, if they are unread, its image.
SELECT reference_id, words.texts, words.numbers, CASE WHEN words.texts IS NULL THEN image END
FROM {store}.reference_pages AS reference
LEFT JOIN LATERAL (
    SELECT texts, numbers FROM {store}.reference_words
    WHERE reference_id = reference.reference_id
        AND language = %(language)s AND excerpt = %(excerpt)s
    LIMIT 1
) AS words ON true
WHERE template_page_id = %(template_page_id)s
ORDER BY reference_id
LIMIT %(limit)s
