-- has_phrase of a block, and has_passage of its document. The search index finds the candidates.
WITH stemmers AS MATERIALIZED (
    SELECT DISTINCT (SELECT stemmer FROM docdb_store.block_contents WHERE document_id = o.id LIMIT 1)
    FROM pg_temp.objects AS o WHERE o.kind = 'document'
), holders AS MATERIALIZED (
    SELECT o.object_id, o.document_id, phrase
    FROM run JOIN docdb_store.phrases USING (run_id)
    CROSS JOIN stemmers
    CROSS JOIN LATERAL docdb_store.blocks_with_phrase(phrase, stemmer) AS found
    JOIN pg_temp.objects AS o ON (o.kind, o.id) = ('block', found.block_id)
)
SELECT int4send(object_id), 'has_phrase', phrase FROM holders
UNION ALL
SELECT int4send(o.object_id), 'has_passage', phrase
FROM (SELECT DISTINCT document_id, phrase FROM holders) AS each
JOIN pg_temp.objects AS o ON (o.kind, o.id) = ('document', each.document_id)
