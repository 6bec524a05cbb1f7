-- What tells this state of the templates from any other, also from one before a restore.
SELECT version, token FROM docdb_store.template_set, docdb_store.identity
