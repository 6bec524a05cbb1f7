-- The run's pages that have a template, with its label.
CREATE TEMP TABLE forms ON COMMIT DROP AS
SELECT o.object_id, o.page_id, o.document_id, t.label, c.template_page
FROM pg_temp.objects AS o
JOIN docdb.classifications AS c ON (o.kind, o.id) = ('page', c.page_id)
JOIN unnest(%s::text[], %s::text[]) AS t (name, label) ON t.name = c.template
