-- The labels of today's hierarchy, and those that a run saw.
SELECT label FROM docdb.labels
UNION
SELECT value FROM docdb_store.fact_properties WHERE run_id = %s AND predicate = 'is_a'
