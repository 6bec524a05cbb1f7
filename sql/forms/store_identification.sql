-- Stores what a page's pixels say, in place of what they said before.
-- A page that layout found blank is blank, unless it is a known form.
WITH found AS (
    INSERT INTO docdb_store.identifications (
        page_id, document_id, version, status, confidence,
        candidate_page_id, runner_up_page_id, twin_page_ids
    )
    SELECT
        page_id, document_id, %(version)s,
        CASE WHEN is_blank AND %(status)s = 'unknown' THEN 'blank' ELSE %(status)s END,
        %(confidence)s, %(candidate)s, %(runner_up)s, %(twins)s::bigint[]
    FROM docdb_store.pages
    WHERE page_id = %(page_id)s AND document_id = %(document_id)s
    ON CONFLICT (page_id) DO UPDATE SET
        version = excluded.version,
        status = excluded.status,
        confidence = excluded.confidence,
        candidate_page_id = excluded.candidate_page_id,
        runner_up_page_id = excluded.runner_up_page_id,
        twin_page_ids = excluded.twin_page_ids,
        settled_page_id = NULL,
        settled_confidence = NULL
    RETURNING page_id
)
INSERT INTO docdb_store.evidence (page_id, document_id, alignments, regions, probes)
SELECT page_id, %(document_id)s, %(alignments)s, %(regions)b, %(probes)b::bytea
FROM found
WHERE %(probes)b::bytea IS NOT NULL
ON CONFLICT (page_id) DO UPDATE SET
    alignments = excluded.alignments, regions = excluded.regions, probes = excluded.probes
