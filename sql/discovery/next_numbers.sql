-- Numbers for so many groups, which no earlier group had.
SELECT nextval('docdb_store.group_numbers') FROM generate_series(1, %s)
