-- For each stem, the word that most often stands for it in some objects' text.
SELECT wanted.term, mode() WITHIN GROUP (ORDER BY word)
FROM unnest(%s::text[], %s::integer[]) AS wanted (term, object_id)
JOIN pg_temp.objects AS o USING (object_id)
CROSS JOIN LATERAL (
    SELECT stemmer, text FROM docdb_store.block_contents WHERE block_id = o.block_id OFFSET 0
) AS block
CROSS JOIN LATERAL (
    SELECT word FROM regexp_split_to_table(lower(block.text), '[[:space:][:punct:]]+') AS word
    WHERE left(word, 2) = left(wanted.term, 2) OFFSET 0
) AS likely
WHERE wanted.term = ANY (tsvector_to_array(to_tsvector(block.stemmer::regconfig, word)))
GROUP BY wanted.term
