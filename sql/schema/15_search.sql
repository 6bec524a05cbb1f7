-- A file's name as it is searched: without case and accents, but with its punctuation, so that any
-- piece of it can be typed. Most names are ASCII, and a search reads them all.
CREATE OR REPLACE FUNCTION docdb_store.folded_name(name text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT CASE
        WHEN octet_length(name) = length(name) THEN lower(name COLLATE "C")
        ELSE docdb_store.without_accents(name)
    END
$$;
