-- Sets up this session's searches of the HNSW indexes. They go on past the points of removed
-- templates, which would otherwise leave a probe with no neighbour at all.
SELECT
    set_config('hnsw.ef_search', %s, false),
    set_config('hnsw.iterative_scan', 'relaxed_order', false)
