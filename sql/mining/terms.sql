-- Each of some terms that stands in some documents, with its blocks' ids packed.
SELECT lexeme, string_agg(int8send(block_id), '')
FROM (
    SELECT block_id, unnest(tsvector_to_array(lexemes)) COLLATE "C" AS lexeme
    FROM docdb_store.block_contents WHERE document_id = ANY (%(documents)s::bigint[])
) AS each
WHERE lexeme = ANY (%(terms)s::text[])
GROUP BY lexeme
