-- Changes, the newest first: all, or those of some documents, a template or a person.
SELECT c.change_id, c.made_at, c.made_by, c.kind, c.document_id, d.name, p.page_number, c.subject,
       c.before, c.after, c.undone_at, c.undone_by, c.page_id, c.template_id
FROM (
    SELECT * FROM docdb_store.changes
    WHERE (%(documents)s::bigint[] IS NULL OR document_id = ANY (%(documents)s))
      AND (%(template_id)s::bigint IS NULL OR template_id = %(template_id)s)
      AND (%(made_by)s::text IS NULL OR made_by = %(made_by)s)
    ORDER BY change_id DESC OFFSET %(offset)s LIMIT %(limit)s
) AS c
LEFT JOIN docdb_store.documents AS d USING (document_id)
LEFT JOIN docdb_store.pages AS p USING (page_id)
ORDER BY c.change_id DESC
