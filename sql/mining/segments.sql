-- The bit strings of some reference objects in one space: an element for each literal.
CREATE TEMP TABLE segments (segment_id integer, space_id integer, depth integer, bits varbit[]);
CREATE INDEX ON pg_temp.segments (space_id, depth);
-- They are read many times, and expanding them would cost more than counting.
ALTER TABLE pg_temp.segments ALTER bits SET STORAGE EXTERNAL;
-- The table is never analysed, and each extension needs few of its rows.
SET enable_seqscan = off
