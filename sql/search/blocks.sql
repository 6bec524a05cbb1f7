-- The blocks that match a search, best first. `queries` has a text query for each stemmer.
WITH RECURSIVE wanted AS MATERIALIZED (
    SELECT key AS stemmer, value::tsquery AS query FROM jsonb_each_text(%(queries)s)
), family (label) AS (
    SELECT %(label)s::text
    UNION
    SELECT l.label FROM docdb_store.labels AS l JOIN family ON l.parent = family.label
), hits AS MATERIALIZED (
    SELECT c.block_id, ts_rank(c.search_lexemes, w.query, 1) AS rank
    FROM wanted AS w
    -- Compared so, the stemmer's index cannot tempt the planner away from the words'.
    JOIN docdb_store.block_contents AS c ON c.search_lexemes @@ w.query
        AND (c.stemmer = w.stemmer) IS TRUE
), best AS (
    SELECT hits.*, d.name, b.page_number, b.label, b.page_id, b.document_id
    FROM hits
    JOIN docdb_store.blocks AS b ON b.block_id = hits.block_id
    JOIN docdb_store.documents AS d ON d.document_id = b.document_id AND d.status = 'done'
    WHERE (%(collection)s::text IS NULL OR d.collection = %(collection)s)
      AND (%(label)s::text IS NULL OR b.label IN (SELECT label FROM family))
      AND (%(template)s::text IS NULL OR b.page_id IN (
          SELECT page_id FROM docdb.classifications WHERE template = %(template)s
      ))
    ORDER BY rank DESC, b.block_id
    LIMIT %(limit)s
)
SELECT name, page_number, label, c.text AS snippet, round(rank::numeric, 4)::float8 AS rank,
       block_id, page_id, best.document_id
FROM best JOIN docdb_store.block_contents AS c USING (block_id)
ORDER BY best.rank DESC, block_id
