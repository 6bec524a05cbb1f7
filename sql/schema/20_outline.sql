-- What users see of a document's structure above and below its blocks: sections and words.

CREATE OR REPLACE VIEW docdb.sections AS
SELECT s.section_id, s.document_id, s.parent_id, s.level, s.title, s.first_page, s.last_page,
       s.position
FROM docdb_store.sections AS s
JOIN docdb_store.documents AS d ON d.document_id = s.document_id AND d.status = 'done';

COMMENT ON VIEW docdb.sections IS 'The outline of each document: a row for each heading.';
COMMENT ON COLUMN docdb.sections.section_id IS 'Identifies the section. It is the block_id of its heading.';
COMMENT ON COLUMN docdb.sections.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.sections.parent_id IS 'The section that it lies in; null for an outermost one.';
COMMENT ON COLUMN docdb.sections.level IS 'Its depth: 1 for a section, 2 for a subsection, and so on.';
COMMENT ON COLUMN docdb.sections.title IS 'Its heading, with the number if it has one.';
COMMENT ON COLUMN docdb.sections.first_page IS 'The number of the page with its heading.';
COMMENT ON COLUMN docdb.sections.last_page IS 'The number of the page on which it ends, subsections included.';
COMMENT ON COLUMN docdb.sections.position IS 'Its place among the sections of its document, from 1.';

-- The number at a place, from 0, among little-endian floats of half precision.
CREATE OR REPLACE FUNCTION docdb_store.half_float(numbers bytea, place integer) RETURNS float8
LANGUAGE sql IMMUTABLE PARALLEL SAFE AS $$
    SELECT (1 - (get_byte(numbers, 2 * place + 1) >> 7) * 2)
         * (1024 + (get_byte(numbers, 2 * place + 1) & 3) * 256 + get_byte(numbers, 2 * place))
         * 2::float8 ^ (((get_byte(numbers, 2 * place + 1) >> 2) & 31) - 25)
$$;

-- Words are stored packed, a page a row, with seven numbers each. The view reaches them by way of
-- their blocks, so that a condition on a document, a page or a block uses an index.
CREATE OR REPLACE VIEW docdb.words AS
SELECT b.page_id, b.block_id, word.text,
       least(greatest(docdb_store.half_float(page.numbers, word.start) / page.width, 0), 1)::real AS x0,
       least(greatest(docdb_store.half_float(page.numbers, word.start + 1) / page.height, 0), 1)::real AS y0,
       least(greatest(docdb_store.half_float(page.numbers, word.start + 2) / page.width, 0), 1)::real AS x1,
       least(greatest(docdb_store.half_float(page.numbers, word.start + 3) / page.height, 0), 1)::real AS y1,
       b.document_id, b.page_number, word.position,
       round(docdb_store.half_float(page.numbers, word.start + 5)::numeric, 1)::real AS font_size,
       round(get_byte(page.confidences, word.position - 1) / 255.0, 2)::real AS confidence
FROM docdb_store.blocks AS b
JOIN docdb_store.documents AS d ON d.document_id = b.document_id AND d.status = 'done'
CROSS JOIN LATERAL (
    -- Concatenation decompresses the numbers, and OFFSET has that done once and not for each word.
    SELECT w.texts, w.numbers || ''::bytea AS numbers, w.confidences || ''::bytea AS confidences,
           w.block_places, p.width, p.height
    FROM docdb_store.page_words AS w
    JOIN docdb_store.pages AS p USING (page_id)
    WHERE w.page_id = b.page_id
    OFFSET 0
) AS page
CROSS JOIN LATERAL (
    SELECT text, position::integer, 7 * (position::integer - 1) AS start
    FROM unnest(string_to_array(page.texts, E'\n'), page.block_places)
        WITH ORDINALITY AS stored (text, block_place, position)
    WHERE block_place = b.reading_order AND text <> ''
) AS word;

COMMENT ON VIEW docdb.words IS 'Each word as it stands on its page, before hyphenation is resolved.';
COMMENT ON COLUMN docdb.words.page_id IS 'Its page.';
COMMENT ON COLUMN docdb.words.block_id IS 'The block that it lies in.';
COMMENT ON COLUMN docdb.words.text IS 'The word, with the punctuation that touches it.';
COMMENT ON COLUMN docdb.words.x0 IS 'Left edge: 0 to 1, from the left of the upright page.';
COMMENT ON COLUMN docdb.words.y0 IS 'Top edge: 0 to 1, from the top of the upright page.';
COMMENT ON COLUMN docdb.words.x1 IS 'Right edge: 0 to 1.';
COMMENT ON COLUMN docdb.words.y1 IS 'Bottom edge: 0 to 1.';
COMMENT ON COLUMN docdb.words.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.words.page_number IS 'Its page''s number, from 1.';
COMMENT ON COLUMN docdb.words.position IS 'Its place among the words of its page, from 1, in the order in which they were read.';
COMMENT ON COLUMN docdb.words.font_size IS 'Its size, in points.';
COMMENT ON COLUMN docdb.words.confidence IS 'How sure its reader is, 0 to 1; 1 for a born-digital word.';
