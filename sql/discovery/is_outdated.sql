-- Whether a number was given by a discovery before the latest.
SELECT %s BETWEEN 1 AND coalesce(
    (SELECT min(group_number) - 1 FROM docdb_store.group_pages),
    (SELECT last_value FROM docdb_store.group_numbers WHERE is_called),
    0
)
