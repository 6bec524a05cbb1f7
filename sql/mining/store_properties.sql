-- Stores a run's properties, numbered from 0 in the given order.
INSERT INTO docdb_store.fact_properties (run_id, property_id, predicate, value)
SELECT %s, place - 1, predicate, value
FROM unnest(%s::text[], %s::text[]) WITH ORDINALITY AS each (predicate, value, place)
