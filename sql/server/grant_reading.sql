-- All that the reader role may do: read the public schemas, with what is added to them later.
GRANT USAGE ON SCHEMA docdb, docdb_fields, docdb_user TO {role};
GRANT SELECT ON ALL TABLES IN SCHEMA docdb, docdb_fields, docdb_user TO {role};
ALTER DEFAULT PRIVILEGES IN SCHEMA docdb, docdb_fields, docdb_user GRANT SELECT ON TABLES TO {role};
ALTER ROLE {role} SET search_path = {search_path};
ALTER ROLE {role} SET default_transaction_read_only = on;
