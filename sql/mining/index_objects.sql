-- For the joins with views, whose rows the planner may take to be few.
CREATE UNIQUE INDEX ON pg_temp.objects (id, kind);
-- One chunk's objects, when they are stored.
CREATE INDEX ON pg_temp.objects USING brin (object_id) WITH (pages_per_range = 16);
ANALYZE pg_temp.objects
