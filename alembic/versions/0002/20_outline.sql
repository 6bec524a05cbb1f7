-- Sections, paragraphs that go on, the blocks of words, three labels, and measures by name.

-- A hierarchy that has all the default labels in their places gains the new ones. Any other is
-- a user's own, and stays as it is.
INSERT INTO docdb_store.labels (label, parent, level)
SELECT unnest(ARRAY['list_item', 'code', 'toc_entry']), 'body', 4
WHERE NOT EXISTS (
    SELECT parent, unnest(children)
    FROM (VALUES
        (NULL, ARRAY['article']),
        ('article', ARRAY['heading', 'content', 'page_component', 'undefined']),
        ('heading', ARRAY['identification', 'synopsis']),
        ('content', ARRAY['final_components', 'body']),
        ('page_component', ARRAY['running_head', 'page_number']),
        ('identification', ARRAY['title', 'author', 'affiliation']),
        ('synopsis', ARRAY['abstract', 'index_term']),
        ('final_components', ARRAY['biography', 'references']),
        ('body', ARRAY['section_title', 'subsection_title', 'paragraph', 'caption', 'figure',
                       'formula', 'table', 'footnote'])
    ) AS family (parent, children)
    EXCEPT
    SELECT parent, label FROM docdb_store.labels
)
ON CONFLICT DO NOTHING;

-- Labelling writes these and the sections for a whole document at once, so they need no keys.
ALTER TABLE docdb_store.blocks ADD section_id bigint, ADD continues_block_id bigint;

CREATE TABLE docdb_store.sections (
    section_id  bigint PRIMARY KEY,  -- the id of its heading's first block
    document_id bigint NOT NULL REFERENCES docdb_store.documents ON DELETE CASCADE,
    parent_id   bigint,
    level       integer NOT NULL CHECK (level > 0),
    position    integer NOT NULL,
    first_page  integer NOT NULL,
    last_page   integer NOT NULL,
    title       text NOT NULL
);
CREATE INDEX sections_of_document ON docdb_store.sections (document_id);

-- Both are null until the page is processed again.
ALTER TABLE docdb_store.page_words
    ADD block_places integer[],  -- for each word, the reading_order of its block
    ADD confidences bytea;  -- a byte a word, out of 255

-- Fields of docdb.layout.blocks.Measures by name; one that is absent is 0.
ALTER TABLE docdb_store.block_contents ALTER measures TYPE jsonb USING jsonb_strip_nulls(
    jsonb_build_object(
        'is_formula', nullif(measures[1], 0), 'is_caption', nullif(measures[2], 0),
        'is_table', nullif(measures[3], 0), 'is_picture', nullif(measures[4], 0),
        'is_line', nullif(measures[5], 0), 'has_caption', nullif(measures[6], 0),
        'size', measures[7], 'rows', measures[8], 'cells', measures[9], 'letters', measures[10],
        'bold', nullif(measures[11], 0), 'italic', nullif(measures[12], 0),
        'mono', nullif(measures[13], 0), 'math', nullif(measures[14], 0), 'plain', measures[15],
        'sideways', nullif(measures[16], 0), 'has_lead', nullif(measures[17], 0),
        'indent', nullif(measures[18], 0)
    )
);
