-- Records a person's split or join, if the page is there.
INSERT INTO docdb_store.boundaries (page_id, document_id, starts_part)
SELECT page_id, document_id, %(starts_part)s
FROM docdb_store.pages
WHERE document_id = %(document_id)s AND page_number = %(page)s
RETURNING boundary_id
