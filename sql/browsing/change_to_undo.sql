-- A change, with the present names of its template and field, and the later changes that still
-- stand and that undoing it would destroy or contradict.
SELECT c.*, t.name AS template, f.name AS field, f.collection, ARRAY(
    SELECT later.change_id FROM docdb_store.changes AS later
    WHERE later.change_id > c.change_id AND later.undone_at IS NULL AND (
        later.reference = c.reference AND c.kind = 'label' AND later.kind = 'label'
        OR later.template_id = c.template_id AND CASE
            WHEN later.kind = 'template_removed' THEN true
            WHEN c.kind = 'template_added' THEN later.kind NOT IN ('decision', 'template_renamed')
            ELSE c.kind = 'template_renamed' AND later.kind = c.kind
        END
        OR later.field_id = c.field_id AND CASE c.kind
            WHEN 'field_added' THEN true
            WHEN 'value' THEN later.kind = 'field_removed'
            ELSE later.kind <> 'value'
        END
    )
    ORDER BY later.change_id DESC
) AS later_changes
FROM docdb_store.changes AS c
LEFT JOIN docdb_store.templates AS t USING (template_id)
LEFT JOIN docdb_store.fields AS f USING (field_id)
WHERE c.change_id = %s
