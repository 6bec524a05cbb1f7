-- A new run. One that will be rolled back leaves no gap in the numbers of the others.
INSERT INTO docdb_store.runs (run_id, collection, collections, settings)
SELECT CASE WHEN %s THEN nextval(pg_get_serial_sequence('docdb_store.runs', 'run_id'))
            ELSE -pg_backend_pid() END,
       array_to_string(collections, ' + '), collections, '{}'
FROM CAST(%s AS text[]) AS collections
RETURNING run_id
