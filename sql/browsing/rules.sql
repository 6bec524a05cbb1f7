-- A screenful of the rules that pass a filter, and the cells of the plot that all of them lie in,
-- with those outside its box. x and y are support and confidence, counted in cells.
WITH passing AS NOT MATERIALIZED (
    SELECT rule_id, rank, support_count::float8 / reference_count AS support,
           support_count::float8 / antecedent_count AS confidence,
           coalesce(support_count::float8 / antecedent_count / nullif(baseline, 0), 'Infinity') AS lift,
           (support_count::float8 * %(cells)s / reference_count)::integer AS x,
           (support_count::float8 * %(cells)s / antecedent_count)::integer AS y
    FROM docdb_store.rules
    WHERE run_id = %(run)s
      AND (%(target)s::text IS NULL OR target = ANY (ARRAY(
          WITH RECURSIVE family (label) AS (
              SELECT %(target)s::text
              UNION SELECT l.label FROM docdb.labels AS l JOIN family ON l.parent = family.label
          ) SELECT label FROM family)))
      AND (%(level)s::bigint IS NULL OR level = %(level)s)
      AND (%(modality)s::text IS NULL OR %(modality)s = ANY (modalities))
      AND (%(label)s::text IS NULL OR literal_ids && ARRAY(
          SELECT literal_id FROM docdb_store.literals
          WHERE run_id = %(run)s AND value = %(label)s AND predicate = ANY (%(label_predicates)s)))
      AND (%(term)s::text IS NULL OR literal_ids && ARRAY(
          SELECT literal_id FROM docdb_store.literals
          WHERE run_id = %(run)s AND value = %(term)s AND predicate = 'has_term'))
), cells AS (
    SELECT *, x BETWEEN %(x0)s AND %(x1)s AND y BETWEEN %(y0)s AND %(y1)s AS is_chosen
    FROM (SELECT x, y, count(*) AS rules FROM passing GROUP BY x, y) AS counted
)
SELECT ARRAY(
           SELECT rule_id FROM passing WHERE x BETWEEN %(x0)s AND %(x1)s AND y BETWEEN %(y0)s AND %(y1)s
           ORDER BY {order} OFFSET %(offset)s LIMIT %(limit)s
       ) AS rule_ids,
       (SELECT coalesce(jsonb_agg(cells), '[]') FROM cells) AS cells
