CREATE OR REPLACE VIEW docdb.fields AS
SELECT
    field.field_id,
    template.name AS template,
    field.name AS field,
    field.kind,
    page.page_number AS template_page,
    field.box[1] AS x0, field.box[2] AS y0, field.box[3] AS x1, field.box[4] AS y1,
    field.beside,
    field.side,
    field.notation,
    field.description,
    field_views.name AS view_name,
    field.template_id
FROM docdb_store.fields AS field
JOIN docdb_store.templates AS template USING (template_id)
LEFT JOIN docdb_store.field_views USING (template_id)
LEFT JOIN docdb_store.template_pages AS page USING (template_page_id);

COMMENT ON VIEW docdb.fields IS 'The named zones of the templates.';
COMMENT ON COLUMN docdb.fields.field_id IS 'The field. It stays the same under a new name.';
COMMENT ON COLUMN docdb.fields.template IS 'Its template.';
COMMENT ON COLUMN docdb.fields.field IS 'Its name, which is that of its column in docdb_fields.';
COMMENT ON COLUMN docdb.fields.kind IS 'text, number, date, checkbox or signature.';
COMMENT ON COLUMN docdb.fields.template_page IS 'The page of the template that has its box.';
COMMENT ON COLUMN docdb.fields.x0 IS 'The left of its box, from 0 to 1 on the template''s image.';
COMMENT ON COLUMN docdb.fields.y0 IS 'The top of its box.';
COMMENT ON COLUMN docdb.fields.x1 IS 'The right of its box.';
COMMENT ON COLUMN docdb.fields.y1 IS 'The bottom of its box.';
COMMENT ON COLUMN docdb.fields.beside IS 'Without a box: the printed words beside which it lies.';
COMMENT ON COLUMN docdb.fields.side IS 'On which side of those: right, below, left or above.';
COMMENT ON COLUMN docdb.fields.notation IS
    'How a date is ordered (dmy, mdy, ymd), or a number''s decimal mark (point, comma).';
COMMENT ON COLUMN docdb.fields.description IS 'What a fillable PDF says of its own field.';
COMMENT ON COLUMN docdb.fields.view_name IS 'Its template''s view in the schema docdb_fields.';
COMMENT ON COLUMN docdb.fields.template_id IS 'The id of its template.';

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
    correction_id
FROM docdb_store.readings AS reading
LEFT JOIN (
    SELECT * FROM docdb_store.value_corrections AS each
    WHERE NOT EXISTS (
        SELECT FROM docdb_store.value_corrections AS later
        WHERE (later.page_id, later.field_id) = (each.page_id, each.field_id)
            AND later.correction_id > each.correction_id
    )
) AS correction USING (page_id, field_id);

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
    entry.correction_id
FROM docdb_store.entries AS entry
JOIN docdb_store.fields AS field USING (field_id)
JOIN docdb_store.templates AS template USING (template_id)
JOIN docdb_store.pages AS page USING (page_id)
JOIN docdb_store.part_pages AS part_page USING (page_id)
JOIN docdb_store.documents AS document USING (document_id)
WHERE document.status = 'done';

COMMENT ON VIEW docdb.field_values IS
    'What each field holds: on each page that has its box, or once a part if it lies beside words.';
COMMENT ON COLUMN docdb.field_values.page_id IS 'The page on which it stands.';
COMMENT ON COLUMN docdb.field_values.part_id IS 'The filled-in form: see document_parts.';
COMMENT ON COLUMN docdb.field_values.template IS 'The template.';
COMMENT ON COLUMN docdb.field_values.field IS 'The name of the field.';
COMMENT ON COLUMN docdb.field_values.value IS
    'Text; or what casts to numeric, date or (checkbox, signature) boolean. Null if empty or unreadable.';
COMMENT ON COLUMN docdb.field_values.confidence IS 'From 0 to 1; 1 for a correction.';
COMMENT ON COLUMN docdb.field_values.x0 IS
    'The left of its box, from 0 to 1 on the upright page. Null if its place was not found.';
COMMENT ON COLUMN docdb.field_values.y0 IS 'The top of its box.';
COMMENT ON COLUMN docdb.field_values.x1 IS 'The right of its box.';
COMMENT ON COLUMN docdb.field_values.y1 IS 'The bottom of its box.';
COMMENT ON COLUMN docdb.field_values.kind IS 'text, number, date, checkbox or signature.';
COMMENT ON COLUMN docdb.field_values.status IS 'read, empty, unreadable or corrected.';
COMMENT ON COLUMN docdb.field_values.reason IS 'Why docdb could not read it, in a few words.';
COMMENT ON COLUMN docdb.field_values.text IS 'The letters as they stand on the page, if legible.';
COMMENT ON COLUMN docdb.field_values.document_id IS 'The page''s document.';
COMMENT ON COLUMN docdb.field_values.page_number IS 'The page''s place in it, from 1.';
COMMENT ON COLUMN docdb.field_values.field_id IS 'The id of the field.';
COMMENT ON COLUMN docdb.field_values.correction_id IS 'The correction that gave the value, if any.';
