-- Each related pair from both ends, with the mask of its relations. The joins read this table,
-- which unlike the stored copy has its own statistics.
CREATE TEMP TABLE pairs ON COMMIT DROP AS
SELECT ends.object_id, ends.other_id, min(found.document_id) AS document_id,
       bit_or(1::bigint << (2 * array_position({predicates}::text[], found.predicate) - 2 + ends.way)) AS mask
FROM ({sources}) AS found (document_id, subject_id, other_id, predicate)
CROSS JOIN LATERAL (VALUES
    (found.subject_id, found.other_id, 0), (found.other_id, found.subject_id, 1)
) AS ends (object_id, other_id, way)
WHERE found.predicate = ANY ({predicates}::text[])
GROUP BY ends.object_id, ends.other_id
ORDER BY ends.object_id, ends.other_id;

CREATE UNIQUE INDEX ON pg_temp.pairs (object_id, other_id);
ANALYZE pg_temp.pairs (object_id, other_id, mask);

INSERT INTO docdb_store.fact_relations (run_id, relation_id, predicate)
SELECT {run}, place - 1, predicate FROM unnest({predicates}::text[]) WITH ORDINALITY AS each (predicate, place);

INSERT INTO docdb_store.fact_pairs (run_id, document_id, object_id, other_id, mask)
SELECT {run}, document_id, object_id, other_id, mask FROM pg_temp.pairs
