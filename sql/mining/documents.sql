-- The finished documents of a collection that meet the user's condition.
SELECT document_id
FROM (SELECT * FROM docdb.documents WHERE status = 'done' AND collection = %s) AS documents
WHERE (
{condition}
)
ORDER BY document_id
