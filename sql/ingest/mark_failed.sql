-- Records why a document could not be read. One that was finished before keeps its status, if it
-- is done or can be finished with the pages that it has.
UPDATE docdb_store.documents
SET status = CASE
        WHEN status = 'done' OR (was_finished AND %(can_finish)s) THEN status ELSE 'failed'
    END,
    error = %(error)s,
    needs_password = %(needs_password)s
WHERE document_id = %(document_id)s
RETURNING name, status
