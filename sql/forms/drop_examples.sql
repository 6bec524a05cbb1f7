-- Removes examples, the template pages that only they had, and whatever was drawn from their pixels.
WITH pages AS (
    DELETE FROM docdb_store.template_pages
    WHERE template_page_id <> ALL(%(kept)s::bigint[]) AND template_page_id IN (
        SELECT template_page_id FROM docdb_store.reference_pages
        WHERE example_id = ANY(%(example_ids)s::bigint[])
    )
), prints AS (
    DELETE FROM docdb_store.prints WHERE template_page_id = ANY(%(kept)s::bigint[])
), candidates AS (
    DELETE FROM docdb_store.cross_candidates WHERE template_page_id = ANY(%(kept)s::bigint[])
), sightings AS (
    DELETE FROM docdb_store.sightings WHERE template_page_id = ANY(%(kept)s::bigint[])
), points AS (
    DELETE FROM docdb_store.vote_points
), basis AS (
    UPDATE docdb_store.template_set SET vote_version = NULL, vote_basis = NULL
)
DELETE FROM docdb_store.template_examples WHERE example_id = ANY(%(example_ids)s::bigint[])
