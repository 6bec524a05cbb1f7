-- Stores what fields hold on a page, in place of what was read before.
INSERT INTO docdb_store.readings (
    page_id, document_id, field_id, confidence, x0, y0, x1, y1, value, text, reason, guesses, caption
)
SELECT
    page_id, document_id, field_id, confidence, box[1], box[2], box[3], box[4],
    value, text, reason, nullif(guesses, '{}'), caption
FROM docdb_store.pages, jsonb_to_recordset(%(entries)s) AS entry (
    field_id bigint, confidence real, box real[], value text, text text, reason text,
    guesses text[], caption text
)
WHERE page_id = %(page_id)s
ON CONFLICT (page_id, field_id) DO UPDATE SET
    (confidence, x0, y0, x1, y1, value, text, reason, guesses, caption, is_withheld) = (
        excluded.confidence, excluded.x0, excluded.y0, excluded.x1, excluded.y1,
        excluded.value, excluded.text, excluded.reason, excluded.guesses, excluded.caption, false
    )
