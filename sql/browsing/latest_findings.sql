-- The answers to the question that was asked last: of all, or of those about one property.
SELECT finding_id FROM docdb_store.findings
WHERE found_at = (
    SELECT max(found_at) FROM docdb_store.findings
    WHERE %(property)s::text IS NULL OR property = %(property)s
)
