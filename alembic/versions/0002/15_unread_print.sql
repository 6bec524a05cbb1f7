-- The share of the print on a page that its reader could not read; 0 unless that is a line or more.
ALTER TABLE docdb_store.pages
    ADD unread_share real NOT NULL DEFAULT 0 CHECK (unread_share BETWEEN 0 AND 1);
