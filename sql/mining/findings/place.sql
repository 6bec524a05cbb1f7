-- For each of some documents, the first place that a finding's `place_sql` gives.
SELECT d.document_id, place.page_id, place.block_id
FROM docdb.documents AS d, LATERAL ({place_sql} LIMIT 1) AS place (page_id, block_id)
WHERE d.document_id = ANY ({documents}::bigint[])
