-- type_of, and the bin of each measure.
SELECT o.object_id, 'type_of', b.block_type
FROM pg_temp.objects AS o JOIN docdb_store.blocks AS b USING (block_id)
UNION ALL
SELECT m.object_id, m.predicate, bins.names[width_bucket(m.measure::float8, bins.lows)]
FROM ({measures}) AS m JOIN bins USING (predicate)
