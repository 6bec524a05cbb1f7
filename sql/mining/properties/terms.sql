-- has_term: the terms of any label's dictionary, in blocks of any label.
SELECT string_agg(int4send(o.object_id), ''), 'has_term', lexeme
FROM pg_temp.objects AS o
JOIN docdb_store.block_contents AS c USING (block_id)
CROSS JOIN LATERAL (SELECT unnest(tsvector_to_array(c.lexemes))) AS each (lexeme)
WHERE (lexeme IN (SELECT term FROM docdb_store.dictionaries JOIN run USING (run_id))) IS TRUE
  AND EXISTS (SELECT FROM docdb_store.dictionaries JOIN run USING (run_id))  -- findings have none
GROUP BY lexeme
