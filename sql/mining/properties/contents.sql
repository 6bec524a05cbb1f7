-- contains: the labels of a page's blocks, and of a document's blocks and pages.
SELECT int4send(whole.object_id), 'contains', part.label
FROM (SELECT DISTINCT page_id, label FROM pg_temp.objects WHERE kind = 'block') AS part
JOIN pg_temp.objects AS whole ON (whole.kind, whole.id) = ('page', part.page_id)
WHERE part.label <> 'undefined'
  AND NOT EXISTS (SELECT FROM pg_temp.forms WHERE page_id = part.page_id)  -- its print is fixed
UNION ALL
SELECT int4send(whole.object_id), 'contains', part.label
FROM (
    SELECT document_id, label FROM pg_temp.objects WHERE kind = 'block'
    UNION
    SELECT forms.document_id, lineage.ancestor
    FROM run, pg_temp.forms JOIN lineage USING (label) WHERE lineage.ancestor <> run.page_label
) AS part
JOIN pg_temp.objects AS whole ON (whole.kind, whole.id) = ('document', part.document_id)
WHERE part.label <> 'undefined'
