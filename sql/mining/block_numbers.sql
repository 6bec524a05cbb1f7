-- The ids of the run's blocks and their numbers, as packed columns.
SELECT string_agg(int8send(block_id), ''), string_agg(int8send(object_id), '')
FROM pg_temp.objects WHERE kind = 'block'
