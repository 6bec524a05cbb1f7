-- The settings of docdb's own connections.
SELECT
    -- procrastinate's functions name their tables without a schema; pgvector may live in any.
    set_config('search_path', concat_ws(
        ',', 'docdb, docdb_user, docdb_fields, docdb_collections, docdb_queue',
        (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'vector'),
        'public'
    ), false),
    -- Compiling takes longer than most of our queries run.
    set_config('jit', 'off', false),
    -- A job's transaction stays open while its pages are read.
    set_config('idle_in_transaction_session_timeout', '0', false),
    set_config('default_transaction_isolation', 'read committed', false),
    -- A lost client's locks are free within a second, or half a minute if its host fell silent.
    set_config('client_connection_check_interval', '1s', false),
    set_config('tcp_keepalives_idle', '15', false),
    set_config('tcp_keepalives_interval', '5', false),
    set_config('tcp_keepalives_count', '3', false)
