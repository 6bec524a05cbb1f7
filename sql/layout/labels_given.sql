-- The labels that people gave to blocks, apart from some.
SELECT DISTINCT label FROM docdb_store.blocks
WHERE label_source = 'person' AND label <> ALL (%s)
ORDER BY label
