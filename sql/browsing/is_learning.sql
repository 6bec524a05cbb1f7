-- Whether a task is teaching a collection fields. Only tasks that have not ended have arguments.
SELECT EXISTS (
    SELECT FROM docdb_store.tasks WHERE verb = 'teach_fields' AND arguments ->> 'collection' = %s
)
