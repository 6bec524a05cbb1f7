CREATE OR REPLACE VIEW docdb.templates AS
SELECT
    template_id,
    name,
    (SELECT count(*)::integer FROM docdb_store.template_pages AS page
     WHERE page.template_id = template.template_id) AS page_count,
    (SELECT count(*)::integer FROM docdb_store.template_examples AS example
     WHERE example.template_id = template.template_id) AS example_count,
    ARRAY(
        SELECT DISTINCT other.name
        FROM docdb_store.template_pages AS page
        JOIN docdb_store.twins USING (template_page_id)
        JOIN docdb_store.template_pages AS twin ON twin.template_page_id = twins.twin_page_id
        JOIN docdb_store.templates AS other ON other.template_id = twin.template_id
        WHERE page.template_id = template.template_id AND twin.template_id <> page.template_id
        ORDER BY 1
    ) AS twins,
    created_at
FROM docdb_store.templates AS template;

COMMENT ON VIEW docdb.templates IS 'The known forms.';
COMMENT ON COLUMN docdb.templates.template_id IS 'The template. It stays the same under a new name.';
COMMENT ON COLUMN docdb.templates.name IS 'Its name.';
COMMENT ON COLUMN docdb.templates.page_count IS 'How many different pages the form has.';
COMMENT ON COLUMN docdb.templates.example_count IS 'How many examples it was learnt from.';
COMMENT ON COLUMN docdb.templates.twins IS
    'The templates that have a page so like one of its own that only small print differs.';
COMMENT ON COLUMN docdb.templates.created_at IS 'When it was added.';

-- Each page's answer, finished document or not: a person's word goes before its neighbours', and
-- theirs before its own pixels'. template_page_id is the best guess unless the status is accepted.
CREATE OR REPLACE VIEW docdb_store.answers AS
SELECT
    found.page_id,
    found.document_id,
    CASE
        WHEN decision.page_id IS NULL AND found.status = 'blank' THEN 'blank'
        WHEN chosen.template_page_id IS NULL THEN 'unknown'
        WHEN decision.page_id IS NOT NULL OR found.settled_page_id IS NOT NULL THEN 'accepted'
        ELSE found.status
    END AS status,
    chosen.template_id,
    chosen.template_page_id,
    chosen.page_number AS template_page,
    CASE
        WHEN decision.page_id IS NOT NULL THEN 1
        ELSE coalesce(found.settled_confidence, found.confidence)
    END AS confidence,
    CASE
        WHEN decision.page_id IS NOT NULL THEN NULL
        WHEN found.settled_page_id <> found.candidate_page_id THEN found.candidate_page_id
        ELSE found.runner_up_page_id
    END AS runner_up_page_id,
    CASE
        WHEN decision.page_id IS NOT NULL THEN 'person'
        WHEN found.settled_page_id IS NOT NULL THEN 'neighbours'
        ELSE 'auto'
    END AS source
FROM docdb_store.identifications AS found
LEFT JOIN docdb_store.decisions AS decision
    ON decision.page_id = found.page_id AND decision.is_current
LEFT JOIN docdb_store.template_pages AS chosen ON chosen.template_page_id = CASE
    WHEN decision.page_id IS NOT NULL THEN decision.template_page_id
    ELSE coalesce(found.settled_page_id, found.candidate_page_id)
END;

CREATE OR REPLACE VIEW docdb.classifications AS
SELECT
    answer.page_id,
    answer.document_id,
    page.page_number,
    answer.status,
    CASE WHEN answer.status = 'accepted' THEN candidate.name END AS template,
    CASE WHEN answer.status = 'accepted' THEN answer.template_page END AS template_page,
    candidate.name AS candidate,
    answer.confidence,
    runner_up.name AS runner_up,
    answer.source,
    CASE WHEN answer.status = 'accepted' THEN answer.template_id END AS template_id
FROM docdb_store.answers AS answer
JOIN docdb_store.documents AS document USING (document_id)
LEFT JOIN docdb_store.pages AS page USING (page_id)
LEFT JOIN docdb_store.templates AS candidate USING (template_id)
LEFT JOIN docdb_store.template_pages AS second
    ON second.template_page_id = answer.runner_up_page_id
LEFT JOIN docdb_store.templates AS runner_up ON runner_up.template_id = second.template_id
WHERE document.status = 'done';

COMMENT ON VIEW docdb.classifications IS 'Which known form each page is, or that it is none.';
COMMENT ON COLUMN docdb.classifications.page_id IS 'The page.';
COMMENT ON COLUMN docdb.classifications.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.classifications.page_number IS 'Its place in the document, from 1.';
COMMENT ON COLUMN docdb.classifications.status IS
    'accepted, ambiguous (between the candidate and the runner-up), unknown or blank.';
COMMENT ON COLUMN docdb.classifications.template IS 'Its template. Null unless accepted.';
COMMENT ON COLUMN docdb.classifications.template_page IS
    'Which page of the template it is, from 1. Null unless accepted.';
COMMENT ON COLUMN docdb.classifications.candidate IS 'The best guess, whatever the status.';
COMMENT ON COLUMN docdb.classifications.confidence IS
    'The share of the candidate''s print that the page shows, less up to half for doubt about the edition. 1 for a person''s decision.';
COMMENT ON COLUMN docdb.classifications.runner_up IS 'The next best template, if another fits at all.';
COMMENT ON COLUMN docdb.classifications.source IS
    'Who decided: auto (the page''s pixels), neighbours (the pages around it) or person.';
COMMENT ON COLUMN docdb.classifications.template_id IS 'The id of its template. Null unless accepted.';

-- The tiles of a template page's lone example that its first surely accepted pages all show: the
-- rest are entries. Null while there are too few such pages, or too few tiles.
CREATE OR REPLACE FUNCTION docdb_store.mask_of(
    chosen bigint, least_pages integer, most_pages integer, least_tiles integer
) RETURNS bit varying LANGUAGE sql STABLE AS $$
    SELECT bit_and(shown)::bit varying
    FROM (
        SELECT shown FROM docdb_store.sightings
        WHERE template_page_id = chosen AND rank IS NOT NULL
        ORDER BY rank
        LIMIT most_pages
    ) AS sure
    HAVING count(*) >= least_pages AND bit_count(bit_and(shown)) >= least_tiles
$$;
