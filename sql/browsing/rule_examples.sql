-- The first objects of which a rule holds, or does not, each with a page that shows it.
SELECT found.block_ids, coalesce(found.page_id, (
    SELECT page_id FROM docdb_store.pages WHERE document_id = found.document_id AND page_number = 1
)) AS page_id
FROM (
    SELECT a.document_id, a.page_id, coalesce(pattern.block_ids, antecedent.block_ids) AS block_ids
    {objects}
      AND antecedent.block_ids IS NOT NULL AND (pattern.block_ids IS NOT NULL) = {holds}
    ORDER BY a.document_id, a.object_id
    OFFSET {offset} LIMIT {limit}
) AS found
