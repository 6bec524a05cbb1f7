-- Sets up this session's searches of the HNSW indexes, and says whether they can go on past the
-- points of removed templates, which could otherwise leave a probe with no neighbour at all.
SELECT
    CASE WHEN regexp_match(extversion, '^(\d+)\.(\d+)')::integer[] >= '{0, 8}'
        THEN set_config('hnsw.iterative_scan', 'relaxed_order', false)
    END IS NOT NULL,
    set_config('hnsw.ef_search', %s, false)
FROM pg_extension
WHERE extname = 'vector'
