-- Changes, the newest first: all, or those of some documents, a template or a person. With `in_steps`,
-- the first of each step stands for all of it, or for all that is left of it. What 0.1.0 stored has no
-- maker, and makes no steps.
WITH chosen AS NOT MATERIALIZED (
    SELECT *, change FROM docdb_store.changes AS change
    WHERE (%(documents)s::bigint[] IS NULL OR document_id = ANY (%(documents)s))
      AND (%(template_id)s::bigint IS NULL OR template_id = %(template_id)s)
      AND (%(made_by)s::text IS NULL OR made_by = %(made_by)s)
), shown AS (
    SELECT * FROM chosen
    WHERE NOT %(in_steps)s OR made_by IS NULL OR change_id = (
        SELECT min(change_id) FROM chosen AS each
        WHERE each.made_at = chosen.made_at AND (each.undone_at IS NULL) = (chosen.undone_at IS NULL)
    )
    ORDER BY change_id DESC OFFSET %(offset)s LIMIT %(limit)s
)
SELECT change_id, made_at, made_by, kind, shown.document_id, document.name, page_number, subject,
       before, after, undone_at, undone_by, page_id, template_id, shown.collection,
       docdb_store.is_reversible(change) AS is_reversible,
       (
           SELECT count(*) FROM docdb_store.changes AS other
           WHERE (other.made_at, other.made_by) = (shown.made_at, shown.made_by)
             AND other.change_id <> shown.change_id AND (other.undone_at IS NULL) = (shown.undone_at IS NULL)
       ) AS others_in_step
FROM shown
LEFT JOIN docdb_store.documents AS document USING (document_id)
LEFT JOIN docdb_store.pages USING (page_id)
ORDER BY change_id DESC
