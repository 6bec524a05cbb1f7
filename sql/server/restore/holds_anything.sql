-- Whether a restore would discard anything of the user's.
SELECT EXISTS (SELECT FROM docdb_store.documents)
    OR EXISTS (SELECT FROM docdb.templates)
    OR EXISTS (SELECT FROM docdb.runs)
    OR EXISTS (SELECT FROM pg_class WHERE relnamespace = 'docdb_user'::regnamespace)
    OR EXISTS (SELECT FROM pg_proc WHERE pronamespace = 'docdb_user'::regnamespace)
