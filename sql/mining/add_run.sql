-- A new run. One that will be rolled back leaves no gap in the numbers of the others.
INSERT INTO docdb_store.runs (run_id, collection, settings)
VALUES (
    CASE WHEN %(keep)s THEN nextval(pg_get_serial_sequence('docdb_store.runs', 'run_id'))
         ELSE -pg_backend_pid() END,
    %(collection)s, '{}'
)
RETURNING run_id
