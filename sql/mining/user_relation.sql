-- The facts of a user's view of two objects. A pattern stays within one document.
SELECT o.object_id, other.object_id, {name}::text
FROM {view} AS v
JOIN pg_temp.objects AS o ON (o.kind, o.id) = ({subject_kind}, v.{subject})
JOIN pg_temp.objects AS other ON (other.kind, other.id) = ({object_kind}, v.{object})
WHERE o.document_id = other.document_id AND o.object_id <> other.object_id
