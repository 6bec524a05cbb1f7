-- Adds a label under a parent.
INSERT INTO docdb_store.labels (label, parent, level)
SELECT %(label)s, label, level + 1 FROM docdb_store.labels WHERE label = %(parent)s
ON CONFLICT DO NOTHING
