-- Each chosen part with the assertions that apply to it, or that have held a value of it back.
SELECT part.part_id, coalesce((
    SELECT jsonb_agg(to_jsonb(assertion) ORDER BY assertion_id)
    FROM docdb_store.assertions AS assertion
    WHERE assertion.template_id = part.template_id OR assertion.collection = document.collection
), '[]')
FROM docdb_store.parts AS part
JOIN docdb_store.documents AS document USING (document_id)
WHERE (part.document_id = %(document_id)s OR part.template_id = %(template_id)s
        OR document.collection = %(collection)s)
    AND (%(document_id)s::bigint IS NULL OR EXISTS (SELECT FROM docdb_store.assertions))
ORDER BY part.part_id
