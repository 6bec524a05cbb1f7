-- What users see of the layout: blocks, their relations and terms, and the label hierarchy.

CREATE OR REPLACE VIEW docdb.labels AS
SELECT label, parent, level FROM docdb_store.labels;

COMMENT ON VIEW docdb.labels IS 'The hierarchy of block labels.';
COMMENT ON COLUMN docdb.labels.label IS 'The label''s name.';
COMMENT ON COLUMN docdb.labels.parent IS 'The next coarser label; null for the root.';
COMMENT ON COLUMN docdb.labels.level IS 'Depth in the hierarchy; the root is 1.';

-- The outer join lets the planner skip the texts when a query does not ask for them.
CREATE OR REPLACE VIEW docdb.blocks AS
SELECT b.block_id, b.page_id, b.document_id, b.page_number, b.x0, b.y0, b.x1, b.y1, b.block_type,
       b.label, b.label_source, b.label_confidence, b.reading_order, c.text,
       b.font_size, b.relative_font_size, b.section_id, b.continues_block_id
FROM docdb_store.blocks AS b
JOIN docdb_store.documents AS d ON d.document_id = b.document_id AND d.status = 'done'
LEFT JOIN docdb_store.block_contents AS c ON c.block_id = b.block_id;

COMMENT ON VIEW docdb.blocks IS 'What each page is cut into: paragraphs, headings, figures, tables, lines.';
COMMENT ON COLUMN docdb.blocks.block_id IS 'Identifies the block.';
COMMENT ON COLUMN docdb.blocks.page_id IS 'Its page.';
COMMENT ON COLUMN docdb.blocks.document_id IS 'Its document.';
COMMENT ON COLUMN docdb.blocks.page_number IS 'Its page''s number, from 1.';
COMMENT ON COLUMN docdb.blocks.x0 IS 'Left edge: 0 to 1, from the left of the upright page.';
COMMENT ON COLUMN docdb.blocks.y0 IS 'Top edge: 0 to 1, from the top of the upright page.';
COMMENT ON COLUMN docdb.blocks.x1 IS 'Right edge: 0 to 1.';
COMMENT ON COLUMN docdb.blocks.y1 IS 'Bottom edge: 0 to 1.';
COMMENT ON COLUMN docdb.blocks.block_type IS 'text, image, graphic, horizontal_line or vertical_line.';
COMMENT ON COLUMN docdb.blocks.label IS 'What the block is: a label of the view labels.';
COMMENT ON COLUMN docdb.blocks.label_source IS 'Who gave the label: model (the shipped one), learned (from corrections) or person.';
COMMENT ON COLUMN docdb.blocks.label_confidence IS 'How sure the label is, 0 to 1; 1 for a person''s.';
COMMENT ON COLUMN docdb.blocks.reading_order IS 'Its place among the blocks of its page, from 1.';
COMMENT ON COLUMN docdb.blocks.text IS 'Its words, with ligatures and hyphenation resolved; empty if it has none.';
COMMENT ON COLUMN docdb.blocks.font_size IS 'Size of most of its letters, in points; null without text.';
COMMENT ON COLUMN docdb.blocks.relative_font_size IS 'font_size over that of the document''s body text.';
COMMENT ON COLUMN docdb.blocks.section_id IS 'The innermost section that it stands in or opens; null before the first heading, and for running heads and page numbers.';
COMMENT ON COLUMN docdb.blocks.continues_block_id IS 'Where a paragraph or list item goes on in another column or page: the block with its previous piece.';

CREATE OR REPLACE VIEW docdb.relations AS
SELECT p.block_id, r.relation, p.other_block_id, p.document_id
FROM docdb_store.block_pairs AS p
JOIN docdb_store.documents AS d ON d.document_id = p.document_id AND d.status = 'done'
JOIN docdb_store.relation_bits AS r ON p.mask & r.bit <> 0;

COMMENT ON VIEW docdb.relations IS 'Neighbours on a page: blocks that face each other with no block between them.';
COMMENT ON COLUMN docdb.relations.block_id IS 'The upper block, or the right one.';
COMMENT ON COLUMN docdb.relations.relation IS 'on_top, perhaps with aligned_left, aligned_right or aligned_centre; or to_right, perhaps with aligned_top, aligned_bottom or aligned_middle.';
COMMENT ON COLUMN docdb.relations.other_block_id IS 'The lower block, or the left one.';
COMMENT ON COLUMN docdb.relations.document_id IS 'The document of both.';

CREATE OR REPLACE VIEW docdb.terms AS
SELECT c.block_id, t.lexeme AS term, cardinality(t.positions) AS frequency, c.document_id
FROM docdb_store.block_contents AS c
JOIN docdb_store.documents AS d ON d.document_id = c.document_id AND d.status = 'done'
CROSS JOIN LATERAL unnest(c.lexemes) AS t
WHERE length(t.lexeme) >= 3 AND t.lexeme COLLATE "C" !~ '[[:digit:][:punct:]]';

COMMENT ON VIEW docdb.terms IS 'The word stems of each block, without stop words, numbers and stems under three letters.';
COMMENT ON COLUMN docdb.terms.block_id IS 'The block.';
COMMENT ON COLUMN docdb.terms.term IS 'A stem, in lower case.';
COMMENT ON COLUMN docdb.terms.frequency IS 'How often it stands in the block, counted up to 255.';
COMMENT ON COLUMN docdb.terms.document_id IS 'The block''s document.';
