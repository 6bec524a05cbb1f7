-- Gives a document's blocks their labels, and their places in its outline.
UPDATE docdb_store.blocks AS b
SET (label, label_confidence, label_source, section_id, continues_block_id) = (
        given.label, given.confidence, given.source, given.section_id, given.continues_block_id
    ),
    relative_font_size = round((b.font_size / %(body_size)s)::numeric, 3)
FROM json_to_recordset(%(blocks)s::json) AS given (
    block_id bigint, label text, confidence real, source text, section_id bigint,
    continues_block_id bigint
)
WHERE b.document_id = %(document_id)s AND b.block_id = given.block_id
