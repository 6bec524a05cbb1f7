-- A word or a phrase as each stemmer in use reads it. Null for a stop word.
WITH RECURSIVE stemmers (stemmer) AS (
    SELECT min(stemmer) FROM docdb_store.block_contents
    UNION ALL
    SELECT (SELECT min(stemmer) FROM docdb_store.block_contents WHERE stemmer > s.stemmer)
    FROM stemmers AS s WHERE s.stemmer IS NOT NULL
)
SELECT string_agg(DISTINCT '(' || query::text || ')', ' | ')
FROM stemmers, phraseto_tsquery(stemmer::regconfig, %s) AS query
WHERE numnode(query) > 0
