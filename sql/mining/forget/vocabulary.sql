-- Drops the terms and phrases that no other document holds, also from runs that only copied them.
-- Returns them, and the values in a run's facts that only the given documents have.
WITH stemmers AS MATERIALIZED (
    SELECT DISTINCT (SELECT stemmer FROM docdb_store.block_contents WHERE document_id = d.document_id LIMIT 1)
    FROM docdb_store.documents AS d
    WHERE EXISTS (SELECT FROM docdb_store.phrases)
), common AS (
    -- The index fetches all of a term's blocks, so a sample of each run vouches for the common ones.
    SELECT DISTINCT unnest(tsvector_to_array(search_lexemes)) AS term
    FROM docdb_store.runs AS run
    CROSS JOIN LATERAL (
        SELECT search_lexemes
        FROM docdb_store.run_documents JOIN docdb_store.block_contents USING (document_id)
        WHERE run_id = run.run_id AND document_id <> ALL (%(documents)s)
        LIMIT 3000
    ) AS sample
), terms AS (
    DELETE FROM docdb_store.dictionaries WHERE term IN (
        SELECT term FROM (SELECT term FROM docdb_store.dictionaries EXCEPT TABLE common OFFSET 0) AS each
        WHERE NOT docdb_store.holds_term(term, %(documents)s)
    )
    RETURNING run_id, term
), phrases AS (
    DELETE FROM docdb_store.phrases WHERE phrase IN (
        SELECT phrase FROM (SELECT DISTINCT phrase FROM docdb_store.phrases) AS each
        WHERE NOT EXISTS (
            SELECT FROM stemmers, docdb_store.blocks_with_phrase(phrase, stemmer)
            WHERE document_id <> ALL (%(documents)s)
        )
    )
    RETURNING run_id, phrase
), suspects AS (
    SELECT run_id, array_agg(DISTINCT property_id) AS property_ids
    FROM docdb_store.run_documents
    JOIN docdb_store.fact_objects USING (run_id, document_id)
    CROSS JOIN unnest(properties) AS property_id
    JOIN docdb_store.fact_properties USING (run_id, property_id)
    WHERE document_id = ANY (%(documents)s) AND value <> '' AND predicate <> ALL (%(passed_over)s)
    GROUP BY run_id
)
SELECT run_id, 'has_term', term FROM terms
UNION
SELECT run_id, unnest(ARRAY['has_phrase', 'has_passage']), phrase FROM phrases
UNION
SELECT run_id, predicate, value
FROM suspects
CROSS JOIN LATERAL (
    SELECT unnest(property_ids)
    EXCEPT
    SELECT unnest(properties) FROM docdb_store.fact_objects AS o
    WHERE o.run_id = suspects.run_id AND o.document_id <> ALL (%(documents)s) AND properties && property_ids
) AS unheld (property_id)
JOIN docdb_store.fact_properties USING (run_id, property_id)
