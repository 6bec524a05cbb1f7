-- The facts of a user's view of one object.
SELECT DISTINCT int4send(o.object_id), {name}::text, {value}::text
FROM {view} AS v
JOIN pg_temp.objects AS o ON (o.kind, o.id) = ({subject_kind}, v.{subject})
