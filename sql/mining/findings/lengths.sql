-- The words of each of the run's documents, in their order.
SELECT coalesce(e.value::integer, 0)
FROM pg_temp.objects AS o
LEFT JOIN pg_temp.entries AS e ON (e.object_id, e.predicate, e.name) = (o.object_id, 'has_property', 'word_count')
WHERE o.kind = 'document'
ORDER BY o.document_id
