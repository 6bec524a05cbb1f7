-- Each word or phrase of a search as each stemmer in use reads it. A stop word gives an empty query.
WITH RECURSIVE stemmers (stemmer) AS (  -- by one step in the index for each
    SELECT min(stemmer) FROM docdb_store.block_contents
    UNION ALL
    SELECT (SELECT min(stemmer) FROM docdb_store.block_contents WHERE stemmer > s.stemmer)
    FROM stemmers AS s WHERE s.stemmer IS NOT NULL
)
SELECT term, stemmer, CASE
    -- A code keeps all its pieces, and a word is also tried with its accents.
    WHEN term ~ '^\S*[0-9]\S*$' AND numnode(stemmed) < numnode(unstemmed) THEN unstemmed
    WHEN numnode(unstemmed) = 1 AND octet_length(term) > length(term) AND as_typed <> stemmed
        THEN stemmed || as_typed
    ELSE stemmed
END::text
FROM stemmers,
    unnest(%s::text[]) AS term,
    phraseto_tsquery(stemmer::regconfig, term) AS as_typed,
    phraseto_tsquery(stemmer::regconfig, docdb_store.folded(term)) AS stemmed,
    phraseto_tsquery('simple', docdb_store.folded(term)) AS unstemmed
WHERE stemmer IS NOT NULL
