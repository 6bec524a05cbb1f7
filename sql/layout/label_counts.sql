-- The hierarchy, depth first, with the blocks that have each label.
WITH RECURSIVE tree AS (
    SELECT label, parent, level, ARRAY[label] AS path FROM docdb.labels WHERE parent IS NULL
    UNION ALL
    SELECT l.label, l.parent, l.level, tree.path || l.label
    FROM docdb.labels AS l JOIN tree ON l.parent = tree.label
), counts AS (
    SELECT label, count(*) AS blocks, count(*) FILTER (WHERE label_source = 'person') AS corrected
    FROM docdb.blocks GROUP BY label
)
SELECT label, parent, level, coalesce(blocks, 0) AS blocks, coalesce(corrected, 0) AS corrected
FROM tree LEFT JOIN counts USING (label)
ORDER BY path
