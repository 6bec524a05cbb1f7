-- Records a collection's corrections as the examples of a new training, unless they are those of
-- its last one: undoing that would change nothing.
WITH corrected AS (
    SELECT document_id, block_id, label
    FROM docdb_store.blocks
    JOIN docdb_store.documents USING (document_id)
    WHERE label_source = 'person' AND collection = %(collection)s
), trained AS (
    SELECT document_id, block_id, label
    FROM docdb_store.label_examples
    WHERE collection = %(collection)s AND training = (
        SELECT max(training) FROM docdb_store.label_examples WHERE collection = %(collection)s
    )
)
INSERT INTO docdb_store.label_examples (training, collection, document_id, block_id, label)
SELECT %(training)s, %(collection)s, document_id, block_id, label
FROM corrected
WHERE EXISTS ((TABLE corrected EXCEPT TABLE trained) UNION ALL (TABLE trained EXCEPT TABLE corrected))
