-- The run with a number or a name. Without one, the newest of a collection or of all; a pinned one
-- may go first, and a run of the collection alone goes before one that spans several.
SELECT run_id, collections, settings, advice, is_stale
FROM docdb_store.runs AS r
WHERE CASE WHEN %(run)s::text IS NULL THEN coalesce(%(collection)s::text = ANY (collections), true)
           ELSE (%(run)s IN (run_id::text, name)) IS TRUE END
ORDER BY %(pins)s AND EXISTS (
             SELECT FROM docdb_store.pins AS p
             WHERE p.run_id = r.run_id AND p.collection = coalesce(%(collection)s, p.collection)
         ) DESC,
         collection = %(collection)s DESC,
         run_id DESC
LIMIT 1
