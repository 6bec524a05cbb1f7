-- Whether a block's page has one of some labels, and the fault may lie in the labels around it: its
-- neighbour in their place has none, a doubtful one or the block's own (one figure cut in two); it
-- stands among authors and affiliations, which are easily swapped; or its caption calls it otherwise.
SELECT true
FROM docdb.blocks AS b
JOIN docdb.relations AS r
    ON r.document_id = b.document_id AND b.block_id IN (r.block_id, r.other_block_id)
JOIN docdb.blocks AS other ON other.block_id = r.block_id + r.other_block_id - b.block_id
CROSS JOIN LATERAL (
    SELECT r.relation = %(relation)s AND (b.block_id = r.block_id) = %(is_subject)s
) AS its (is_in_place)
WHERE b.block_id = %(block)s AND (b.label_source, other.label_source) <> ('person', 'person')
  AND EXISTS (SELECT FROM docdb.blocks WHERE page_id = b.page_id AND label = ANY (%(labels)s))
  AND (
      is_in_place AND other.label IN ('undefined', b.label)
      OR is_in_place AND other.label_confidence > 0 AND other.label_confidence < %(least_confidence)s
      OR other.label IN ('author', 'affiliation') AND %(labels)s::text[] && '{author, affiliation}'
      OR (b.label, other.label, lower(left(other.text, 3))) IN (('figure', 'caption', 'tab'), ('table', 'caption', 'fig'))
  )
LIMIT 1
