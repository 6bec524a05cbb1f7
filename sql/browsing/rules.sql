-- A screenful of the rules that pass a filter, how many there are, and where all that pass its
-- other conditions lie by support and confidence, in cells of a fortieth.
WITH passing AS MATERIALIZED (
    SELECT rule_id, rank, support_count::float8 / reference_count AS support,
           support_count::float8 / antecedent_count AS confidence,
           support_count::float8 / antecedent_count / nullif(baseline, 0) AS lift
    FROM docdb_store.rules
    WHERE run_id = %(run)s
      AND (%(target)s::text IS NULL OR target = %(target)s)
      AND (%(level)s::bigint IS NULL OR level = %(level)s)
      AND (%(modality)s::text IS NULL OR %(modality)s = ANY (modalities))
      AND (%(label)s::text IS NULL OR literal_ids && ARRAY(
          SELECT literal_id FROM docdb_store.literals
          WHERE run_id = %(run)s AND value = %(label)s AND predicate = ANY (%(label_predicates)s)))
      AND (%(term)s::text IS NULL OR literal_ids && ARRAY(
          SELECT literal_id FROM docdb_store.literals
          WHERE run_id = %(run)s AND value = %(term)s AND predicate = 'has_term'))
), placed AS NOT MATERIALIZED (
    SELECT *, round(support * 40) / 40 AS x, round(confidence * 40) / 40 AS y FROM passing
), boxed AS NOT MATERIALIZED (
    SELECT * FROM placed WHERE x BETWEEN %(x0)s AND %(x1)s AND y BETWEEN %(y0)s AND %(y1)s
), cells AS (
    SELECT x, y, count(*) AS rules, x BETWEEN %(x0)s AND %(x1)s AND y BETWEEN %(y0)s AND %(y1)s AS is_chosen
    FROM placed GROUP BY x, y
)
SELECT ARRAY(SELECT rule_id FROM boxed ORDER BY {order} OFFSET %(offset)s LIMIT %(limit)s) AS rule_ids,
       (SELECT coalesce(jsonb_agg(cells), '[]') FROM cells) AS cells
