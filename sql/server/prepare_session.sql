-- The settings of docdb's own connections.
SELECT set_config(name, value, false)
FROM (VALUES
    -- procrastinate's functions name their tables without a schema; pgvector may live in any.
    ('search_path', concat_ws(
        ',', 'docdb, docdb_user, docdb_fields, docdb_collections, docdb_queue',
        (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'vector'),
        'public'
    )),
    -- Compiling takes longer than most of our queries run.
    ('jit', 'off'),
    -- A job's transaction stays open while its pages are read, and a watch waits for hours.
    ('idle_in_transaction_session_timeout', '0'),
    ('idle_session_timeout', '0'),
    ('lock_timeout', '0'),
    ('statement_timeout', '0'),
    ('transaction_timeout', '0'),
    ('default_transaction_isolation', 'read committed'),
    -- A lost client's locks are free within half a minute if its host fell silent.
    ('tcp_keepalives_idle', '15'),
    ('tcp_keepalives_interval', '5'),
    ('tcp_keepalives_count', '3'),
    -- Whom docdb.changes names.
    ('docdb.person', %(person)s)
) AS settings (name, value)
WHERE name = 'docdb.person' OR current_setting(name, true) IS NOT NULL  -- older servers lack some
