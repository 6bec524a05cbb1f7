-- A block that lacks some labels, but is their heading, begins as they do ("Figure 1:"), or has
-- their place and font in other documents. The other parameters are those of `Likeness`.
WITH blocks AS NOT MATERIALIZED (
    SELECT *, least(page_number, 2) AS first_or_later, coalesce(relative_font_size, 0) AS font,
           regexp_replace(substring(lower(text) FROM '^[[:alpha:]]{3,}[. ]*[0-9]*(?=[.:—])'), '[0-9]+', '0') AS lead
    FROM docdb.blocks
), usual AS MATERIALIZED (
    SELECT * FROM (
        SELECT *, row_number() OVER (PARTITION BY document_id ORDER BY block_id) AS place
        FROM blocks WHERE document_id = ANY (%(others)s::bigint[]) AND label = ANY (%(labels)s)
    ) AS each WHERE place <= 4
), candidates AS MATERIALIZED (
    SELECT *, label = 'undefined' OR (label_confidence > 0 AND label_confidence < %(least_confidence)s)
              OR (font > 0 AND abs(font - 1) > %(marked_font)s) AS stands_out
    FROM blocks
    WHERE document_id = %(document)s AND page_id = coalesce(%(page)s, page_id)
      AND label <> ALL (%(labels)s) AND label_source <> 'person'
)
SELECT page_number, label
FROM candidates AS c
WHERE lower(btrim(text, ' .:')) = ANY (%(labels)s) OR (
    SELECT count(DISTINCT u.document_id) FROM usual AS u
    WHERE u.lead = c.lead OR (
        c.stands_out AND (u.first_or_later, u.block_type) = (c.first_or_later, c.block_type)
        AND abs(u.y0 - c.y0) < %(place)s AND abs(u.font - c.font) < %(font)s
        AND least(abs(u.x0 - c.x0), abs(u.x0 + u.x1 - c.x0 - c.x1) / 2, abs(u.x1 - c.x1)) < %(place)s
    )
) > %(least_share)s * (SELECT count(DISTINCT document_id) FROM usual)
ORDER BY page_number, reading_order
LIMIT 1
