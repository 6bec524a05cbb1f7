-- Sorts as people do, in any locale: without case and accents, and scan-2 before scan-10.
CREATE FUNCTION docdb_store.name_order(name text) RETURNS text
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN regexp_replace(
    regexp_replace(
        lower(regexp_replace(normalize(left(name, 150), NFD), '[\u0300-\u036f]', '', 'g')),
        '[0-9]+', '000000000000000\&', 'g'
    ),
    '0*([0-9]{16,})', '\1', 'g'
);

DROP INDEX docdb_store.documents_by_name;
CREATE INDEX documents_by_name
ON docdb_store.documents ((docdb_store.name_order(name) COLLATE "C"), document_id);
