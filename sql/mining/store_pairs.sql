-- Stores a run's relations, numbered from 0 in the given order, and its related pairs.
WITH relations AS (
    INSERT INTO docdb_store.fact_relations (run_id, relation_id, predicate)
    SELECT %(run)s, place - 1, predicate
    FROM unnest(%(predicates)s::text[]) WITH ORDINALITY AS each (predicate, place)
)
INSERT INTO docdb_store.fact_pairs (run_id, document_id, object_id, other_id, mask)
SELECT %(run)s, document_id, object_id, other_id, mask FROM pg_temp.pairs
