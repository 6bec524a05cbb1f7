-- A run's rules by rank. An empty list filters nothing. A term may be a stem, or a word of
-- any language.
WITH wanted AS MATERIALIZED (  -- for each label and term, the literals that mention it
    SELECT ARRAY(
        SELECT literal_id FROM docdb_store.literals
        WHERE run_id = %(run)s AND value = label AND predicate = ANY (%(label_valued)s)
    ) AS literal_ids
    FROM unnest(%(labels)s::text[]) AS label
    UNION ALL
    SELECT ARRAY(
        SELECT literal_id FROM docdb_store.literals
        WHERE run_id = %(run)s AND CASE
            WHEN predicate = 'has_term' THEN value = ANY (ARRAY(
                SELECT unnest(tsvector_to_array(to_tsvector(oid::regconfig, term))) FROM pg_ts_config
            ))
            WHEN predicate IN ('has_phrase', 'has_passage')
                THEN to_tsvector('english', value) @@ plainto_tsquery('english', term)
        END
    )
    FROM unnest(%(terms)s::text[]) AS term
)
SELECT r.rank, r.rule_id, r.sentence, r.support, r.confidence, r.baseline,
       r.lift, r.target, r.level,
       r.antecedent, r.consequent, r.modalities, r.support_count, r.antecedent_count, r.reference_count,
       r.rule_key, r.run_id, r.p_value, r.scope, r.document_count, r.antecedent_document_count,
       concat_ws(' of ', r.document_count, r.antecedent_document_count)
           || ' documents' AS documents
FROM docdb.rules AS r
JOIN docdb_store.rules AS stored USING (rule_id)
WHERE r.run_id = %(run)s
  AND (%(targets)s::text[] = '{}' OR r.target = ANY (%(targets)s::text[]))
  AND (%(levels)s::bigint[] = '{}' OR r.level = ANY (%(levels)s::bigint[]))
  AND r.modalities @> %(modalities)s::text[]
  AND NOT EXISTS (SELECT FROM wanted WHERE NOT wanted.literal_ids && stored.literal_ids)
ORDER BY r.rank
LIMIT %(limit)s
