-- Each related pair from both ends, with the mask of its relations. The joins read this table,
-- which unlike the stored copy has its own statistics. The layout's masks are translated whole.
CREATE TEMP TABLE pairs ON COMMIT DROP AS
WITH bits AS MATERIALIZED (
    SELECT predicate, 1::bigint << (2 * place::integer - 2) AS forward
    FROM unnest({predicates}::text[]) WITH ORDINALITY AS each (predicate, place)
), masks AS MATERIALIZED (
    SELECT mask::smallint, bit_or(forward) AS forward
    FROM generate_series(1, (SELECT sum(bit)::integer FROM docdb_store.relation_bits)) AS mask
    JOIN docdb_store.relation_bits ON mask & bit <> 0
    JOIN bits ON predicate = relation
    GROUP BY mask
), found AS (
    SELECT o.document_id, o.object_id AS subject_id, other.object_id AS other_id, forward
    FROM docdb_store.block_pairs AS p
    JOIN masks USING (mask)
    JOIN pg_temp.objects AS o ON o.block_id = p.block_id
    JOIN pg_temp.objects AS other ON other.block_id = p.other_block_id
    UNION ALL
    SELECT document_id, subject_id, other_id, forward
    FROM ({sources}) AS each (document_id, subject_id, other_id, predicate)
    JOIN bits USING (predicate)
    WHERE each.predicate = ANY ({predicates}::text[])  -- spares the sources that are not wanted
)
SELECT object_id, other_id, min(document_id) AS document_id, bit_or(mask) AS mask
FROM (
    SELECT ends.*, document_id
    FROM found
    CROSS JOIN LATERAL (VALUES
        (subject_id, found.other_id, forward), (found.other_id, subject_id, forward << 1)
    ) AS ends (object_id, other_id, mask)
    ORDER BY ends.object_id, ends.other_id  -- hardly any rows merge, so hashing them first is waste
) AS sorted
GROUP BY object_id, other_id
ORDER BY object_id, other_id;

CREATE UNIQUE INDEX ON pg_temp.pairs (object_id, other_id);
ANALYZE pg_temp.pairs (object_id, other_id, mask)
