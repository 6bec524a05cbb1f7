-- Records an example. The same bytes again, for another of their pages, are the same example.
INSERT INTO {store}.template_examples (template_id, name, sha256, original)
VALUES (%s, %s, %s, %b)
ON CONFLICT (template_id, sha256) DO UPDATE SET name = excluded.name
RETURNING example_id
