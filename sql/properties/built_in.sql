-- The names of the built-in properties.
SELECT unnest(ARRAY['collection', 'folder', 'template', 'section', 'page_count', 'word_count'])
UNION
SELECT lower(label) || '_count' FROM docdb_store.labels
