-- A run's related pairs move into the rows of their objects: storing a row and an index entry for
-- each took longer than the search.

ALTER TABLE docdb_store.fact_objects
    ADD other_ids integer[] NOT NULL DEFAULT '{}',  -- a pair stands at both of its ends
    ADD masks bigint[] NOT NULL DEFAULT '{}';  -- one for each of them

UPDATE docdb_store.fact_objects AS o SET other_ids = pairs.other_ids, masks = pairs.masks
FROM (
    SELECT run_id, document_id, object_id, array_agg(other_id ORDER BY other_id) AS other_ids,
           array_agg(mask ORDER BY other_id) AS masks
    FROM docdb_store.fact_pairs GROUP BY run_id, document_id, object_id
) AS pairs
WHERE (o.run_id, o.document_id, o.object_id) = (pairs.run_id, pairs.document_id, pairs.object_id);

-- Users may have built on this view, so it lets go of the table and stays.
CREATE OR REPLACE VIEW docdb.fact_pairs AS
SELECT run_id, document_id, object_id, other_id, mask
FROM docdb_store.fact_objects, unnest(other_ids, masks) AS pair (other_id, mask);

DROP TABLE docdb_store.fact_pairs;

CREATE OR REPLACE FUNCTION docdb_store.forget_facts() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    DELETE FROM docdb_store.fact_objects WHERE (run_id, document_id) = (OLD.run_id, OLD.document_id);
    UPDATE docdb_store.runs SET is_stale = true WHERE run_id = OLD.run_id AND NOT is_stale;
    RETURN NULL;
END $$;
