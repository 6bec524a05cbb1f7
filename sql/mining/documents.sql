-- The finished documents of some collections that meet the user's condition.
SELECT document_id
FROM (SELECT * FROM docdb.documents WHERE status = 'done' AND collection = ANY (%s)) AS documents
WHERE (
{condition}
)
ORDER BY document_id
