-- Shows a document in the public views.
UPDATE docdb_store.documents SET status = 'done', was_finished = true WHERE document_id = %s
