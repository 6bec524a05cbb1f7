-- Adds a task for the person of this session. The same one without files is added once.
WITH twin AS (
    SELECT task_id
    FROM docdb_store.tasks
    WHERE verb = %(verb)s AND arguments = %(arguments)s AND ended_at IS NULL AND NOT %(has_files)s
), added AS (
    INSERT INTO docdb_store.tasks (title, verb, arguments, person)
    SELECT %(title)s, %(verb)s, %(arguments)s, current_setting('docdb.person', true)
    WHERE NOT EXISTS (SELECT FROM twin)
    RETURNING task_id
)
SELECT task_id, true FROM added
UNION ALL
SELECT task_id, false FROM twin
