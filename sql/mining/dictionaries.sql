-- For each label, the terms with the highest maxTF x DF^2 / CF.
INSERT INTO docdb_store.dictionaries (run_id, label, term, score)
WITH sizes AS (
    SELECT label, count(*) AS blocks FROM pg_temp.objects WHERE kind = 'block' GROUP BY label
), usage AS (
    SELECT o.label, t.term, max(t.share) AS max_tf, count(*) AS blocks
    FROM pg_temp.objects AS o
    CROSS JOIN LATERAL (
        SELECT term COLLATE "C", frequency::float8 / sum(frequency) OVER () AS share
        FROM docdb.terms WHERE block_id = o.block_id
    ) AS t
    WHERE o.kind = 'block'
    GROUP BY o.label, t.term
), scored AS (
    SELECT label, term,
           max_tf * (usage.blocks::float8 / sizes.blocks) ^ 2 / count(*) OVER (PARTITION BY term) AS score
    FROM usage JOIN sizes USING (label)
), ranked AS (
    SELECT *, row_number() OVER (PARTITION BY label ORDER BY score DESC, term) AS place FROM scored
)
SELECT %(run)s, label, term, score FROM ranked WHERE place <= %(size)s AND label = ANY (%(labels)s)
