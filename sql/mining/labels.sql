-- Each block label with its parent.
SELECT label, parent FROM docdb.labels ORDER BY level, label COLLATE "C"
