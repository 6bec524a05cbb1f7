-- For each term that some documents share: document << 32 | label << 16 | frequency, for each of its
-- blocks. Documents and labels are counted from 0 in the given lists.
SELECT term, string_agg(int8send(((d.place - 1) << 32) + ((l.place - 1) << 16) + frequency), '')
FROM unnest(%(documents)s::bigint[]) WITH ORDINALITY AS d (document_id, place)
JOIN docdb_store.blocks AS b USING (document_id)
JOIN unnest(%(labels)s::text[]) WITH ORDINALITY AS l (label, place) USING (label)
JOIN docdb.terms AS t ON t.block_id = b.block_id
WHERE t.document_id = ANY (%(documents)s::bigint[])
GROUP BY term
HAVING count(*) >= %(least)s AND min(d.place) < max(d.place)
