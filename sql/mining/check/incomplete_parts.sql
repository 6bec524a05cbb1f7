-- Stores the forms that lack a page, unless a rule has said so of one of their pages.
INSERT INTO docdb_store.violations (kind, document_id, page_id, severity, sentence)
SELECT 'incomplete_part', part.document_id, page.page_id, 1,
       format('The “%%s” that starts here lacks %%s.', part.template,
              coalesce('its page ' || missing.numbers, 'a page'))
FROM docdb.document_parts AS part
JOIN docdb.pages AS page ON (page.document_id, page.page_number) = (part.document_id, part.first_page)
CROSS JOIN LATERAL (
    SELECT string_agg(number::text, ', ' ORDER BY number) AS numbers
    FROM docdb.templates AS t, generate_series(1, t.page_count) AS number
    WHERE t.name = part.template AND NOT EXISTS (
        SELECT FROM docdb.classifications AS c JOIN docdb.pages AS p USING (page_id)
        WHERE p.document_id = part.document_id AND p.page_number BETWEEN part.first_page AND part.last_page
          AND (c.template, c.template_page) = (part.template, number)
    )
) AS missing
WHERE part.document_id = ANY (%(documents)s) AND NOT part.is_complete AND NOT EXISTS (
    SELECT FROM docdb_store.violations AS v
    JOIN docdb.pages AS p USING (page_id, document_id)
    JOIN docdb.rule_literals AS l USING (rule_id)
    WHERE v.document_id = part.document_id AND p.page_number BETWEEN part.first_page AND part.last_page
      AND (l.side, l.predicate) = ('consequent', 'next_page')
)
