-- The standing changes of the steps that some changes belong to, the newest first; of pages that were
-- decided together, one. Each comes with the later changes that undoing it would destroy or contradict.
WITH undoing AS MATERIALIZED (
    SELECT change_id FROM docdb_store.changes WHERE change_id = ANY (%(changes)s) AND undone_at IS NULL
    UNION
    SELECT change_id FROM docdb_store.changes
    WHERE undone_at IS NULL AND (made_at, made_by) IN (
        SELECT made_at, made_by FROM docdb_store.changes WHERE change_id = ANY (%(changes)s)
    )
), acts AS (
    SELECT max(change_id) AS change_id
    FROM undoing JOIN docdb_store.changes USING (change_id)
    GROUP BY kind, CASE kind WHEN 'decision' THEN reference ELSE change_id END
)
SELECT change_id, kind, subject, before, docdb_store.is_reversible(own) AS is_reversible, ARRAY(
    SELECT later.change_id FROM docdb_store.changes AS later
    WHERE later.change_id > own.change_id AND later.undone_at IS NULL AND (
        later.template_id = own.template_id AND CASE
            WHEN later.kind = 'template_removed' THEN NOT (
                own.kind = 'decision' AND own.reference IN (SELECT decision_id FROM docdb_store.decisions)
            )
            WHEN own.kind = 'template_added' THEN later.kind NOT IN ('decision', 'template_renamed')
            ELSE own.kind = 'template_renamed' AND later.kind = own.kind
        END
        OR later.field_id = own.field_id AND CASE own.kind
            WHEN 'field_added' THEN true
            WHEN 'value' THEN later.kind = 'field_removed'
            ELSE later.kind <> 'value'
        END
        OR CASE own.kind
            WHEN 'label' THEN later.kind = own.kind AND later.reference = own.reference
            WHEN 'field_added' THEN later.kind = 'assertion_added' AND strpos(later.after, own.subject) > 0
                AND (later.template_id = own.template_id OR later.collection = own.collection)
            WHEN 'assertion_added' THEN later.kind = 'assertion_removed' AND later.reference = own.reference
            WHEN 'run_renamed' THEN later.kind IN (own.kind, 'run_removed') AND later.reference = own.reference
            WHEN 'run_pinned' THEN later.kind = own.kind AND later.collection = own.collection
                OR later.kind = 'run_removed' AND to_jsonb(later.reference) = own.saved
            WHEN 'labels_trained' THEN later.kind = own.kind AND later.collection = own.collection
            ELSE starts_with(own.kind, 'property') AND starts_with(later.kind, 'property')
                AND later.subject = own.subject
        END
    ) AND NOT EXISTS (SELECT FROM undoing WHERE change_id = later.change_id)
    ORDER BY later.change_id DESC
) AS later_changes
FROM acts JOIN docdb_store.changes AS own USING (change_id)
ORDER BY change_id DESC
