-- Stores blocks with their text and relations. A block that exists keeps its label.
WITH given AS (
    SELECT * FROM json_to_recordset(%(blocks)s::json) AS given (
        block_id bigint, page_id bigint, reading_order integer, x0 real, y0 real, x1 real, y1 real,
        block_type text, font_size real, is_drawn boolean, text text, measures jsonb
    )
), blocks AS (
    INSERT INTO docdb_store.blocks (
        block_id, page_id, document_id, page_number, reading_order, x0, y0, x1, y1,
        block_type, font_size, is_drawn
    )
    SELECT block_id, page_id, %(document_id)s,
           (SELECT page_number FROM docdb_store.pages AS p WHERE p.page_id = given.page_id),
           reading_order, x0, y0, x1, y1, block_type, font_size, is_drawn
    FROM given
    ON CONFLICT (block_id) DO UPDATE
    SET (reading_order, x0, y0, x1, y1, block_type, font_size, is_drawn) = (
        excluded.reading_order, excluded.x0, excluded.y0, excluded.x1, excluded.y1,
        excluded.block_type, excluded.font_size, excluded.is_drawn
    )
), contents AS (
    INSERT INTO docdb_store.block_contents (block_id, document_id, stemmer, measures, text, lexemes)
    -- A tsvector holds a megabyte at most; a crowded page has 20,000 characters.
    SELECT block_id, %(document_id)s, %(stemmer)s::text, measures, text,
           to_tsvector(%(stemmer)s::text::regconfig, left(text, 150000))
    FROM given
    ON CONFLICT (block_id) DO UPDATE
    SET (stemmer, measures, text, lexemes)
        = (excluded.stemmer, excluded.measures, excluded.text, excluded.lexemes)
)
INSERT INTO docdb_store.block_pairs (block_id, other_block_id, document_id, mask)
SELECT (pair ->> 0)::bigint, (pair ->> 1)::bigint, %(document_id)s, (pair ->> 2)::smallint
FROM jsonb_array_elements(%(pairs)s::jsonb) AS pair
