-- Whether a verb's task has yet to end. One that names no collection concerns them all.
SELECT EXISTS (
    SELECT FROM docdb_store.tasks
    WHERE verb = %(verb)s AND ended_at IS NULL
      AND coalesce(arguments ->> 'collection' = %(collection)s, true)
)
