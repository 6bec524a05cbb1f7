-- Some of the values that each field has already, as read or as a person has put them right.
SELECT wanted.field_id, array_agg(known.value)
FROM unnest(%(field_ids)s::bigint[]) AS wanted (field_id), LATERAL (
    (
        SELECT r.value
        FROM docdb_store.readings AS r
        WHERE r.field_id = wanted.field_id AND r.value IS NOT NULL AND NOT EXISTS (
            SELECT FROM docdb_store.value_corrections AS c
            WHERE (c.page_id, c.field_id) = (r.page_id, r.field_id)
        )
        LIMIT %(most)s
    )
    UNION ALL
    (
        SELECT DISTINCT ON (c.page_id) c.value
        FROM docdb_store.value_corrections AS c
        WHERE c.field_id = wanted.field_id
        ORDER BY c.page_id DESC, c.correction_id DESC
        LIMIT %(most)s
    )
) AS known
WHERE known.value IS NOT NULL
GROUP BY wanted.field_id
