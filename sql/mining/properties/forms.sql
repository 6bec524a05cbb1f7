-- template of a block; template_page of a page of a longer form;
-- comes_with: the other forms in its document.
SELECT int4send(o.object_id), 'template', lineage.ancestor
FROM run, pg_temp.forms JOIN lineage USING (label) JOIN pg_temp.objects AS o USING (page_id)
WHERE o.kind = 'block' AND lineage.ancestor <> run.page_label
UNION ALL
SELECT int4send(object_id), 'template_page', template_page::text
FROM pg_temp.forms WHERE label = ANY ({long_forms}::text[])
UNION ALL
SELECT DISTINCT int4send(forms.object_id), 'comes_with', lineage.ancestor
FROM run, pg_temp.forms
JOIN (SELECT DISTINCT document_id, label FROM pg_temp.forms) AS other USING (document_id)
JOIN lineage ON lineage.label = other.label
WHERE other.label <> forms.label AND lineage.ancestor <> run.page_label
