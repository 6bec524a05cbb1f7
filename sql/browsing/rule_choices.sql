-- What a run's rules can be filtered by.
SELECT
    ARRAY(SELECT DISTINCT level FROM docdb.run_counts WHERE run_id = %(run)s AND rule_count > 0
          ORDER BY 1) AS level,
    ARRAY(SELECT DISTINCT target FROM docdb.run_counts WHERE run_id = %(run)s ORDER BY 1) AS target,
    ARRAY(SELECT DISTINCT value FROM docdb_store.literals
          WHERE run_id = %(run)s AND predicate = ANY (%(label_predicates)s) ORDER BY 1) AS label,
    ARRAY(SELECT DISTINCT value FROM docdb_store.literals
          WHERE run_id = %(run)s AND predicate = 'has_term' ORDER BY 1) AS term
