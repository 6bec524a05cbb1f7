-- Keeps what was worked out about a template page, unless another job is about to: waiting for
-- that job's end would cost more than it saves.
INSERT INTO docdb_store.prints (template_page_id, aspect, version, packed)
SELECT %(template_page_id)s, %(aspect)s, %(version)s, %(packed)b
WHERE pg_try_advisory_xact_lock(hashtext('docdb print'), hashtext(%(template_page_id)s::text))
ON CONFLICT (template_page_id, aspect) DO UPDATE SET
    version = excluded.version, packed = excluded.packed
