-- Stores a finding with the documents of which it is true.
WITH finding AS (
    INSERT INTO docdb_store.findings (
        collections, property, condition, rank, group_name, sentence, documents, of_documents,
        other_documents, of_other_documents, p_value, sql, place_sql
    )
    VALUES (
        %(collections)s, %(property)s, %(condition)s, %(rank)s, %(group)s, %(sentence)s, %(documents)s,
        %(of_documents)s, %(other_documents)s, %(of_other_documents)s, %(p_value)s, %(sql)s,
        %(place_sql)s
    )
    RETURNING finding_id
), matches AS (
    INSERT INTO docdb_store.finding_documents (finding_id, document_id, in_group)
    SELECT finding_id, document_id, in_group
    FROM finding, unnest(%(matches)b::bigint[], %(in_group)b::boolean[]) AS each (document_id, in_group)
)
SELECT finding_id FROM finding
