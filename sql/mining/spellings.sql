-- For each request, the words that stand for a stem in some documents' blocks with some labels,
-- the commonest first, each with the number of those documents that use it.
WITH seen AS (
    SELECT wanted.number, chosen.document_id, word
    FROM jsonb_to_recordset(%s) AS wanted (number integer, term text, labels text[], documents bigint[])
    CROSS JOIN unnest(wanted.documents) AS chosen (document_id)
    CROSS JOIN LATERAL (
        SELECT c.stemmer, c.text FROM docdb_store.block_contents AS c
        WHERE c.document_id = chosen.document_id
          AND c.lexemes @@ quote_literal(wanted.term)::tsquery
          AND (SELECT label FROM docdb_store.blocks WHERE block_id = c.block_id) = ANY (wanted.labels)
        LIMIT 3
    ) AS block
    CROSS JOIN LATERAL (
        SELECT DISTINCT word FROM regexp_split_to_table(lower(block.text), '[[:space:][:punct:]]+') AS word
        WHERE starts_with(word, left(wanted.term, 2))
    ) AS likely
    WHERE wanted.term = ANY (tsvector_to_array(to_tsvector(block.stemmer::regconfig, word)))
)
SELECT number, word, count(DISTINCT document_id) AS documents
FROM seen
GROUP BY number, word
ORDER BY documents DESC, length(word), word
