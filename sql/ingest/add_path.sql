-- Records where a document was found. The lock on its original keeps others from doing the same.
MERGE INTO docdb_store.document_files AS known
USING (VALUES (%s::bigint, %s, %s::timestamptz, %s)) AS found (document_id, path, modified_at, stamp)
    ON known.path = found.path AND known.document_id = found.document_id
WHEN MATCHED THEN
    UPDATE SET modified_at = found.modified_at, stamp = found.stamp, superseded_by = NULL
WHEN NOT MATCHED THEN
    INSERT VALUES (found.document_id, found.path, found.modified_at, found.stamp)
