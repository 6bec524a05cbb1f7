ALTER TABLE docdb_store.documents ADD needs_password boolean NOT NULL DEFAULT false;
UPDATE docdb_store.documents SET needs_password = true WHERE error LIKE '%password%';

-- Folders and links that ingestion could not follow, kept so that cron reports each once.
CREATE TABLE docdb_store.unreadable_places (
    place text NOT NULL,
    cause text NOT NULL,
    EXCLUDE USING hash (place WITH =)  -- a path can be longer than a B-tree allows
);
