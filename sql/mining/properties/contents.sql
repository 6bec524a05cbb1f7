-- contains: the labels of a page's blocks, and of a document's blocks and pages.
WITH parts AS MATERIALIZED (
    SELECT DISTINCT document_id, page_id, label FROM pg_temp.objects WHERE label <> 'undefined'
)
SELECT string_agg(int4send(whole.object_id), ''), 'contains', parts.label
FROM parts
JOIN pg_temp.objects AS whole ON (whole.kind, whole.id) = ('page', parts.page_id)
WHERE NOT EXISTS (SELECT FROM pg_temp.forms WHERE page_id = parts.page_id)  -- its print is fixed
GROUP BY parts.label
UNION ALL
SELECT int4send(whole.object_id), 'contains', part.label
FROM (
    SELECT document_id, label FROM parts
    UNION
    SELECT forms.document_id, lineage.ancestor
    FROM run, pg_temp.forms JOIN lineage USING (label) WHERE lineage.ancestor <> run.page_label
) AS part
JOIN pg_temp.objects AS whole ON (whole.kind, whole.id) = ('document', part.document_id)
