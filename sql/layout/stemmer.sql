-- Of the named stemmers that this server has, the one that finds most stop words in a text.
-- Without any, 'simple' keeps words whole.
SELECT coalesce((
    SELECT c.cfgname::text
    FROM unnest(%(names)s::text[]) WITH ORDINALITY AS wanted (name, place)
    JOIN pg_ts_config AS c
        ON c.cfgname = wanted.name AND c.cfgnamespace = 'pg_catalog'::regnamespace
    ORDER BY (
        SELECT sum(cardinality(positions))
        FROM unnest(to_tsvector(c.oid::regconfig, left(%(text)s, 4000)))
    ), wanted.place
    LIMIT 1
), 'simple')
