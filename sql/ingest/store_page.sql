-- Adds a page, or rewrites it under its old id.
INSERT INTO docdb_store.pages (
    document_id, page_number, width, height, rotation, skew, is_blank, text_source, unread_share
)
VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)
ON CONFLICT (document_id, page_number) DO UPDATE SET
    width = excluded.width,
    height = excluded.height,
    rotation = excluded.rotation,
    skew = excluded.skew,
    is_blank = excluded.is_blank,
    text_source = excluded.text_source,
    unread_share = excluded.unread_share,
    is_outdated = false
RETURNING page_id
