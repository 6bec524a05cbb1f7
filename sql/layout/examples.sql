-- For each document of a collection's last training, its corrected blocks and their labels.
SELECT document_id, array_agg(block_id), array_agg(label)
FROM docdb_store.label_examples AS e
JOIN docdb_store.documents AS d USING (document_id)
WHERE e.collection = %s
  AND training = (SELECT max(training) FROM docdb_store.label_examples WHERE collection = e.collection)
GROUP BY document_id, d.name, d.sha256
ORDER BY d.name, d.sha256
