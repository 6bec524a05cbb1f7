-- Stores the invoices that repeat an earlier one of their collection: the same number and total,
-- and neither another seller nor another date. A value that waits for review differs from none.
INSERT INTO docdb_store.violations (kind, document_id, page_id, other_document_id, severity, sentence)
WITH invoices AS MATERIALIZED (
    SELECT collection, document_id, name, coalesce(part_id, 0) AS part_id, min(page_id) AS page_id,
           min(value) FILTER (WHERE field = 'number') AS number,
           min(upper(regexp_replace(value, '[[:space:][:punct:]]', '', 'g'))) FILTER (WHERE field = 'number') AS key,
           min(value::numeric) FILTER (WHERE field = 'total' AND kind = 'number') AS total,
           min(upper(regexp_replace(value, '[[:space:][:punct:]]', '', 'g'))) FILTER (WHERE field = 'seller') AS seller,
           min(value) FILTER (WHERE field = 'date') AS day
    FROM docdb.field_values JOIN docdb.documents USING (document_id)
    WHERE field IN ('number', 'total', 'seller', 'date')
      AND collection IN (SELECT collection FROM docdb.documents WHERE document_id = ANY (%(documents)s))
    GROUP BY collection, document_id, name, part_id
), originals AS MATERIALIZED (  -- or a thousand copies of one invoice would make a million pairs
    SELECT DISTINCT ON (collection, key, total, seller, day) * FROM invoices
    ORDER BY collection, key, total, seller, day, document_id, part_id
)
SELECT DISTINCT ON (later.document_id, later.part_id)
       'duplicate', later.document_id, later.page_id, earlier.document_id, 1,
       format('Duplicate invoice: %%s has the number %%s and the total %%s too.',
              CASE WHEN earlier.document_id = later.document_id THEN 'an earlier page' ELSE earlier.name END,
              later.number, later.total)
FROM invoices AS later
JOIN originals AS earlier USING (collection, key, total)
WHERE later.document_id = ANY (%(documents)s)
  AND (earlier.document_id, earlier.part_id) < (later.document_id, later.part_id)
  AND (earlier.seller = later.seller) IS NOT FALSE AND (earlier.day = later.day) IS NOT FALSE
ORDER BY later.document_id, later.part_id, earlier.document_id
