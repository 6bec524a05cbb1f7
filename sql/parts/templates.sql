-- For each template, the numbers of the pages that most of its examples have, and its twins.
-- A page keeps four examples for certain, so more than that say nothing.
WITH page AS (
    SELECT template_id, template_pages.page_number, least(count(*), 4) AS examples
    FROM docdb_store.template_pages
    JOIN docdb_store.reference_pages USING (template_page_id)
    WHERE template_id = ANY(%(template_ids)s::bigint[])
    GROUP BY template_page_id
)
SELECT
    wanted.template_id,
    ARRAY(
        SELECT page_number FROM page
        WHERE template_id = wanted.template_id AND 2 * examples > (
            SELECT max(examples) FROM page WHERE template_id = wanted.template_id
        )
    ),
    ARRAY(
        SELECT DISTINCT twin.template_id
        FROM docdb_store.template_pages AS own
        JOIN docdb_store.twins USING (template_page_id)
        JOIN docdb_store.template_pages AS twin ON twin.template_page_id = twins.twin_page_id
        WHERE own.template_id = wanted.template_id
    )
FROM unnest(%(template_ids)s::bigint[]) AS wanted (template_id)
