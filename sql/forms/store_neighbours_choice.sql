-- Records what a page's neighbours chose, or that they chose nothing.
UPDATE docdb_store.identifications
SET settled_page_id = %(choice)s, settled_confidence = %(confidence)s
WHERE page_id = %(page_id)s AND settled_page_id IS DISTINCT FROM %(choice)s
