-- Findings quote and count the documents of their collections, and are soon found again.
DELETE FROM docdb_store.findings
WHERE collections && ARRAY(
    SELECT collection FROM docdb_store.documents WHERE document_id = ANY (%(documents)s) AND status = 'done'
)
