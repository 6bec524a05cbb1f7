-- The values of properties and fields, each with the object of which it is said. A template's field
-- belongs to its page, and a collection's to its document. `contains` names a document's templates.
CREATE TEMP TABLE entries ON COMMIT DROP AS
SELECT o.object_id, 'has_property' COLLATE "C" AS predicate, p.property COLLATE "C" AS name, p.kind,
       left(p.value, 200) COLLATE "C" AS value
FROM docdb.document_properties AS p
JOIN pg_temp.objects AS o ON (o.kind, o.id) = ('document', p.document_id)
WHERE p.document_id = ANY (%(documents)s::bigint[])
  AND p.source = ANY (%(sources)s::text[]) AND p.property <> 'template'
UNION
SELECT o.object_id, 'field_value', v.field, v.kind, left(v.value, 200)
FROM docdb.field_values AS v
JOIN pg_temp.objects AS o
    ON o.kind = CASE WHEN v.template IS NULL THEN 'document' ELSE 'page' END
    AND o.id = CASE WHEN v.template IS NULL THEN v.document_id ELSE v.page_id END
WHERE v.document_id = ANY (%(documents)s::bigint[]) AND v.value IS NOT NULL
