-- Gives a batch the work that no command waits for.
UPDATE docdb_store.pending
SET batch = %s, priority = coalesce(priority, %s)
WHERE ctid IN (SELECT ctid FROM docdb_store.pending WHERE batch IS NULL FOR UPDATE SKIP LOCKED)
