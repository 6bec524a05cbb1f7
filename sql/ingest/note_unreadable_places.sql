-- Records the places under the roots that cannot be read now, and returns those that are news.
WITH mended AS (
    DELETE FROM docdb_store.unreadable_places
    WHERE place <> ALL(%(places)s::text[])
        AND EXISTS (SELECT FROM unnest(%(roots)s::text[]) AS root WHERE starts_with(place, root || '/'))
)
INSERT INTO docdb_store.unreadable_places
SELECT * FROM unnest(%(places)s::text[], %(causes)s::text[])
ON CONFLICT DO NOTHING
RETURNING place
