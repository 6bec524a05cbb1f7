-- The blocks that match some words, best first. The words are stemmed as each block was.
WITH RECURSIVE stemmers (stemmer) AS (  -- those in use, by one step in the index for each
    SELECT min(stemmer) FROM docdb_store.block_contents
    UNION ALL
    SELECT (SELECT min(stemmer) FROM docdb_store.block_contents WHERE stemmer > s.stemmer)
    FROM stemmers AS s WHERE s.stemmer IS NOT NULL
), wanted AS MATERIALIZED (
    SELECT stemmer, websearch_to_tsquery(stemmer::regconfig, %(words)s) AS query
    FROM stemmers WHERE stemmer IS NOT NULL
), family (label) AS (
    SELECT %(label)s::text
    UNION
    SELECT l.label FROM docdb_store.labels AS l JOIN family ON l.parent = family.label
), hits AS MATERIALIZED (
    SELECT c.block_id, w.stemmer, w.query, ts_rank(c.lexemes, w.query, 1) AS rank
    FROM wanted AS w
    -- Compared so, the stemmer's index cannot tempt the planner away from the words'.
    JOIN docdb_store.block_contents AS c ON c.lexemes @@ w.query AND (c.stemmer = w.stemmer) IS TRUE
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
SELECT name, page_number, label,
       ts_headline(best.stemmer::regconfig, c.text, query, 'StartSel=«, StopSel=», MinWords=10, MaxWords=22')
           AS snippet,
       round(rank::numeric, 4)::float8 AS rank, block_id, page_id, best.document_id
FROM best JOIN docdb_store.block_contents AS c USING (block_id)
ORDER BY best.rank DESC, block_id
