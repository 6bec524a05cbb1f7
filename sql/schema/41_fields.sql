CREATE OR REPLACE VIEW docdb.fields AS
SELECT
    field.field_id,
    template.name AS template,
    field.name AS field,
    field.kind,
    page.page_number AS template_page,
    field.box[1] AS x0, field.box[2] AS y0, field.box[3] AS x1, field.box[4] AS y1,
    replace(field.beside, E'\n', ' | ') AS beside,
    field.side,
    field.notation,
    field.description,
    field_views.name AS view_name,
    field.template_id,
    field.collection,
    field.under,
    field.pattern,
    (SELECT array_agg(each ->> 0) FROM jsonb_array_elements(field.columns) AS each) AS columns
FROM docdb_store.fields AS field
LEFT JOIN docdb_store.templates AS template USING (template_id)
LEFT JOIN docdb_store.field_views
    ON field_views.template_id = field.template_id OR field_views.collection = field.collection
LEFT JOIN docdb_store.template_pages AS page USING (template_page_id);

COMMENT ON VIEW docdb.fields IS 'The fields of the templates, and those that collections have learnt.';
COMMENT ON COLUMN docdb.fields.field_id IS 'The field. It stays the same under a new name.';
COMMENT ON COLUMN docdb.fields.template IS 'Its template. Null if it is a collection''s.';
COMMENT ON COLUMN docdb.fields.field IS 'Its name, which is that of its column in its view.';
COMMENT ON COLUMN docdb.fields.kind IS 'text, number, date, checkbox, signature or rows.';
COMMENT ON COLUMN docdb.fields.template_page IS 'The page of the template that has its box.';
COMMENT ON COLUMN docdb.fields.x0 IS 'The left of its box, from 0 to 1 on the template''s image.';
COMMENT ON COLUMN docdb.fields.y0 IS 'The top of its box.';
COMMENT ON COLUMN docdb.fields.x1 IS 'The right of its box.';
COMMENT ON COLUMN docdb.fields.y1 IS 'The bottom of its box.';
COMMENT ON COLUMN docdb.fields.beside IS 'Without a box: the printed words beside which it lies, with | between several.';
COMMENT ON COLUMN docdb.fields.side IS 'On which side of those: right, below, left or above.';
COMMENT ON COLUMN docdb.fields.notation IS
    'How a date is ordered (dmy, mdy, ymd), or a number''s decimal mark (point, comma).';
COMMENT ON COLUMN docdb.fields.description IS 'What a fillable PDF says of its own field.';
COMMENT ON COLUMN docdb.fields.view_name IS 'Its typed view, in docdb_fields or in docdb_collections.';
COMMENT ON COLUMN docdb.fields.template_id IS 'The id of its template.';
COMMENT ON COLUMN docdb.fields.collection IS 'The collection that has learnt it, if it has no template.';
COMMENT ON COLUMN docdb.fields.under IS 'The head of the column in which it lies, if one is given.';
COMMENT ON COLUMN docdb.fields.pattern IS 'A regular expression that its value matches.';
COMMENT ON COLUMN docdb.fields.columns IS 'The names of its columns, if it is of rows.';

-- What people say now: the latest correction of each value and of each cell.
CREATE OR REPLACE VIEW docdb_store.latest_corrections AS
SELECT correction_id, page_id, field_id, row_number, column_name, value, document_id
FROM docdb_store.value_corrections AS each
WHERE NOT EXISTS (
    SELECT FROM docdb_store.value_corrections AS later
    WHERE (later.page_id, later.field_id) = (each.page_id, each.field_id)
        AND (later.row_number, later.column_name) IS NOT DISTINCT FROM (each.row_number, each.column_name)
        AND later.correction_id > each.correction_id
);

-- Each value, finished document or not: a person's word goes before the pixels'.
CREATE OR REPLACE VIEW docdb_store.entries AS
SELECT
    reading.page_id,
    reading.field_id,
    CASE WHEN correction_id IS NULL THEN reading.value ELSE correction.value END AS value,
    CASE WHEN correction_id IS NULL THEN reading.confidence ELSE 1 END AS confidence,
    CASE
        WHEN correction_id IS NOT NULL THEN 'corrected'
        WHEN reading.reason IS NOT NULL THEN 'unreadable'
        WHEN reading.value IS NULL THEN 'empty'
        ELSE 'read'
    END AS status,
    reading.reason,
    reading.text,
    reading.x0, reading.y0, reading.x1, reading.y1,
    correction_id,
    CASE WHEN correction_id IS NULL THEN reading.guesses END AS guesses,
    reading.caption
FROM docdb_store.readings AS reading
LEFT JOIN docdb_store.latest_corrections AS correction
    ON (correction.page_id, correction.field_id) = (reading.page_id, reading.field_id)
    AND correction.row_number IS NULL;

CREATE OR REPLACE VIEW docdb.field_values AS
SELECT
    entry.page_id,
    part_page.part_id,
    template.name AS template,
    field.name AS field,
    entry.value,
    entry.confidence,
    entry.x0, entry.y0, entry.x1, entry.y1,
    field.kind,
    entry.status,
    entry.reason,
    entry.text,
    page.document_id,
    page.page_number,
    entry.field_id,
    entry.correction_id,
    entry.guesses,
    entry.caption
FROM docdb_store.entries AS entry
JOIN docdb_store.fields AS field USING (field_id)
LEFT JOIN docdb_store.templates AS template USING (template_id)
JOIN docdb_store.pages AS page USING (page_id)
JOIN docdb_store.part_pages AS part_page USING (page_id)
JOIN docdb_store.documents AS document ON document.document_id = page.document_id
WHERE document.status = 'done';

COMMENT ON VIEW docdb.field_values IS
    'What each field holds: on each page that has its box, or else once a part.';
COMMENT ON COLUMN docdb.field_values.page_id IS 'The page on which it stands.';
COMMENT ON COLUMN docdb.field_values.part_id IS 'The filled-in form: see document_parts.';
COMMENT ON COLUMN docdb.field_values.template IS 'The template. Null for a field that a collection has learnt.';
COMMENT ON COLUMN docdb.field_values.field IS 'The name of the field.';
COMMENT ON COLUMN docdb.field_values.value IS
    'Text; or what casts to numeric, date or (checkbox, signature) boolean; of rows, their number. Null if empty or unreadable.';
COMMENT ON COLUMN docdb.field_values.confidence IS 'From 0 to 1; 1 for a correction.';
COMMENT ON COLUMN docdb.field_values.x0 IS
    'The left of its box, from 0 to 1 on the upright page. Null if its place was not found.';
COMMENT ON COLUMN docdb.field_values.y0 IS 'The top of its box.';
COMMENT ON COLUMN docdb.field_values.x1 IS 'The right of its box.';
COMMENT ON COLUMN docdb.field_values.y1 IS 'The bottom of its box.';
COMMENT ON COLUMN docdb.field_values.kind IS 'text, number, date, checkbox, signature or rows.';
COMMENT ON COLUMN docdb.field_values.status IS 'read, empty, unreadable or corrected.';
COMMENT ON COLUMN docdb.field_values.reason IS 'Why it waits for review, in a few words.';
COMMENT ON COLUMN docdb.field_values.text IS 'The letters as they stand on the page, if legible.';
COMMENT ON COLUMN docdb.field_values.document_id IS 'The page''s document.';
COMMENT ON COLUMN docdb.field_values.page_number IS 'The page''s place in it, from 1.';
COMMENT ON COLUMN docdb.field_values.field_id IS 'The id of the field.';
COMMENT ON COLUMN docdb.field_values.correction_id IS 'The correction that gave the value, if any.';
COMMENT ON COLUMN docdb.field_values.guesses IS 'While it waits for review: what it may be, the likeliest first.';
COMMENT ON COLUMN docdb.field_values.caption IS 'The words by which a learnt field was found.';

CREATE OR REPLACE VIEW docdb_store.cell_entries AS
SELECT
    cell.first_page_id, cell.field_id, cell.row_number, cell.column_name, cell.column_number,
    cell.page_id, cell.document_id,
    CASE WHEN correction_id IS NULL THEN cell.value ELSE correction.value END AS value,
    CASE WHEN correction_id IS NULL THEN cell.confidence ELSE 1 END AS confidence,
    CASE
        WHEN correction_id IS NOT NULL THEN 'corrected'
        WHEN cell.reason IS NOT NULL THEN 'unreadable'
        WHEN cell.value IS NULL THEN 'empty'
        ELSE 'read'
    END AS status,
    cell.reason, cell.text, cell.guesses, cell.x0, cell.y0, cell.x1, cell.y1
FROM docdb_store.cell_readings AS cell
LEFT JOIN docdb_store.latest_corrections AS correction
    ON (correction.page_id, correction.field_id, correction.row_number, correction.column_name)
        = (cell.first_page_id, cell.field_id, cell.row_number, cell.column_name)
WHERE NOT EXISTS (
    SELECT FROM docdb_store.value_corrections AS removal  -- which names no real column
    WHERE (removal.page_id, removal.field_id, removal.row_number, removal.column_name)
        = (cell.first_page_id, cell.field_id, cell.row_number, '(whole row)')
);

CREATE OR REPLACE VIEW docdb.field_rows AS
SELECT
    cell.document_id,
    part_page.part_id,
    cell.page_id,
    field.name AS field,
    cell.row_number,
    cell.column_name,
    cell.value,
    cell.confidence,
    cell.status,
    cell.reason,
    cell.text,
    cell.guesses,
    cell.x0, cell.y0, cell.x1, cell.y1,
    template.name AS template,
    cell.field_id
FROM docdb_store.cell_entries AS cell
JOIN docdb_store.fields AS field USING (field_id)
LEFT JOIN docdb_store.templates AS template USING (template_id)
JOIN docdb_store.part_pages AS part_page ON part_page.page_id = cell.first_page_id
JOIN docdb_store.documents AS document ON document.document_id = cell.document_id
WHERE document.status = 'done';

COMMENT ON VIEW docdb.field_rows IS
    'The cells of fields of rows. The field''s row in field_values says whether they need review.';
COMMENT ON COLUMN docdb.field_rows.document_id IS 'The document.';
COMMENT ON COLUMN docdb.field_rows.part_id IS 'Its part: see document_parts.';
COMMENT ON COLUMN docdb.field_rows.page_id IS 'The page on which the row starts.';
COMMENT ON COLUMN docdb.field_rows.field IS 'The name of the field.';
COMMENT ON COLUMN docdb.field_rows.row_number IS 'From 1, over all of the part''s pages.';
COMMENT ON COLUMN docdb.field_rows.column_name IS 'The name of the column.';
COMMENT ON COLUMN docdb.field_rows.value IS 'As in field_values.';
COMMENT ON COLUMN docdb.field_rows.confidence IS 'From 0 to 1; at most 0.5 if the rows do not add up.';
COMMENT ON COLUMN docdb.field_rows.status IS 'read, empty, unreadable or corrected.';
COMMENT ON COLUMN docdb.field_rows.reason IS 'Why it waits for review.';
COMMENT ON COLUMN docdb.field_rows.text IS 'The letters as they stand on the page.';
COMMENT ON COLUMN docdb.field_rows.guesses IS 'What an unreadable cell may be.';
COMMENT ON COLUMN docdb.field_rows.x0 IS 'The left of its box, from 0 to 1 on the upright page.';
COMMENT ON COLUMN docdb.field_rows.y0 IS 'The top of its box.';
COMMENT ON COLUMN docdb.field_rows.x1 IS 'The right of its box.';
COMMENT ON COLUMN docdb.field_rows.y1 IS 'The bottom of its box.';
COMMENT ON COLUMN docdb.field_rows.template IS 'The field''s template. Null if it is a collection''s.';
COMMENT ON COLUMN docdb.field_rows.field_id IS 'The id of the field.';

-- The printed pages of parts that are no page of their part's template.
CREATE OR REPLACE VIEW docdb_store.unidentified_pages AS
SELECT part_id, page_id, page_number
FROM docdb_store.part_pages JOIN docdb_store.pages USING (page_id)
WHERE template_page_id IS NULL AND NOT is_blank;

-- The boxes of the template pages that a part lacks, each with the first page that may be that one.
CREATE OR REPLACE VIEW docdb_store.unidentified_fields AS
SELECT part.document_id, page.page_id, field.field_id
FROM docdb_store.parts AS part
JOIN docdb_store.unidentified_pages AS page USING (part_id)
JOIN docdb_store.fields AS field USING (template_id)
WHERE field.box IS NOT NULL
    AND NOT EXISTS (
        SELECT FROM docdb_store.unidentified_pages
        WHERE part_id = part.part_id AND page_number < page.page_number
    )
    AND NOT EXISTS (
        SELECT FROM docdb_store.part_pages
        WHERE part_id = part.part_id AND template_page_id = field.template_page_id
    );
