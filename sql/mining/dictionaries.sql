-- For each label, the terms with the highest maxTF x DF^2 / CF.
INSERT INTO docdb_store.dictionaries (run_id, label, term, score)
WITH sample AS MATERIALIZED (  -- all blocks of a label, or an even spread of `most` of them
    SELECT label, block_id
    FROM pg_temp.objects
    JOIN (SELECT label, count(*) AS blocks FROM pg_temp.objects GROUP BY label) AS counted USING (label)
    WHERE blocks <= %(most)s OR abs(hashint4(object_id)::bigint) %% blocks < %(most)s
), sizes AS (
    SELECT label, count(*) AS blocks FROM sample GROUP BY label
), usage AS (
    SELECT o.label, t.term, max(t.share) AS max_tf, count(*) AS blocks
    FROM sample AS o
    CROSS JOIN LATERAL (
        SELECT term COLLATE "C", frequency::float8 / sum(frequency) OVER () AS share
        FROM docdb.terms WHERE block_id = o.block_id
    ) AS t
    GROUP BY o.label, t.term
), scored AS (
    SELECT label, term,
           max_tf * (usage.blocks::float8 / sizes.blocks) ^ 2 / count(*) OVER (PARTITION BY term) AS score
    FROM usage JOIN sizes USING (label)
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY label ORDER BY score DESC, term) AS place FROM scored
)
SELECT %(run)s, label, term, score FROM ranked WHERE place <= %(size)s AND label = ANY (%(labels)s)
