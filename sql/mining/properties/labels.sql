-- is_a: an object's label and its ancestors. A page's label is its template, if it has one.
SELECT labelled.objects, 'is_a', lineage.ancestor
FROM (
    SELECT label, string_agg(int4send(object_id), '') AS objects FROM pg_temp.objects GROUP BY label
) AS labelled
JOIN lineage USING (label)
UNION ALL
SELECT int4send(forms.object_id), 'is_a', lineage.ancestor
FROM run, pg_temp.forms JOIN lineage USING (label)
WHERE lineage.ancestor <> run.page_label
UNION ALL
SELECT int4send(o.object_id), 'is_a',
       CASE o.kind WHEN 'page' THEN run.page_label ELSE run.document_label END
FROM run, pg_temp.objects AS o
WHERE o.kind <> 'block'
