-- The sessions that keep a backend from a lock. Another user's state and host are hidden from us.
SELECT pid, usename AS login, application_name AS program, host(client_addr) AS host, state
FROM pg_stat_activity
WHERE pid = ANY(pg_blocking_pids(%s))
ORDER BY pid
