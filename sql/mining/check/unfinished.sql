-- How many documents of some collections have no results to check.
SELECT count(*) FROM docdb_store.documents WHERE collection = ANY (%s) AND status <> 'done'
