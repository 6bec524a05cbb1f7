-- Documents' properties, and what `contrast` found.

CREATE OR REPLACE VIEW docdb.document_properties AS
SELECT p.document_id, p.property, p.value, p.kind, 'imported' AS source
FROM docdb_store.property_values AS p
UNION ALL
SELECT document_id, 'collection', collection, 'text', 'built-in'
FROM docdb_store.documents WHERE status = 'done'
UNION ALL
SELECT document_id, 'folder',
       CASE WHEN min(folder) OVER namesakes = max(folder) OVER namesakes THEN name ELSE folder END,
       'text', 'built-in'
FROM (
    SELECT document_id, regexp_replace(min(path), '/[^/]*$', '') AS folder,
           split_part(min(path), '/', -2) AS name
    FROM docdb_store.document_files JOIN docdb_store.documents USING (document_id)
    WHERE status = 'done' AND path LIKE '_%/%'
    GROUP BY document_id
) AS placed
WINDOW namesakes AS (PARTITION BY name)
UNION ALL
SELECT document_id, 'template', min(template), 'text', 'built-in'
FROM docdb.classifications GROUP BY document_id HAVING count(DISTINCT template) = 1
UNION ALL
SELECT document_id, 'page_count', page_count::text, 'number', 'built-in'
FROM docdb_store.documents WHERE status = 'done'
UNION ALL
SELECT d.document_id, 'word_count',
       (SELECT coalesce(sum(octet_length(text) - octet_length(replace(text, ' ', '')) + 1), 0)::text
        FROM docdb_store.block_contents AS c WHERE c.document_id = d.document_id AND text <> ''),
       'number', 'built-in'
FROM docdb_store.documents AS d WHERE status = 'done'
UNION ALL
SELECT d.document_id, counted.label || '_count', counted.blocks::text, 'number', 'built-in'
FROM docdb_store.documents AS d
CROSS JOIN LATERAL (
    SELECT l.label, count(b.label) AS blocks
    FROM docdb_store.labels AS l
    LEFT JOIN docdb_store.blocks AS b ON (b.document_id, b.label) = (d.document_id, l.label)
    WHERE l.label NOT IN ('undefined', 'page', 'word')
      AND l.label <> ALL (ARRAY(SELECT parent FROM docdb_store.labels WHERE parent IS NOT NULL))
    GROUP BY l.label
) AS counted
WHERE d.status = 'done'
UNION ALL
SELECT DISTINCT document_id, 'section', name, 'text', 'built-in'
FROM docdb.sections,
     lower(rtrim(regexp_replace(title, '^(([0-9]+|[A-Z](?=[.)])|[IVX]+(?=[.)]))[.0-9)]*\s+)', ''), ' .:')) AS name
WHERE name <> '';

COMMENT ON VIEW docdb.document_properties IS
    'Facts about documents: those that were imported, and collection, folder, template, page_count, word_count, a count of each label such as figure_count, and a section for each heading.';
COMMENT ON COLUMN docdb.document_properties.document_id IS 'The document.';
COMMENT ON COLUMN docdb.document_properties.property IS 'The property''s name. Only section has several values for one document.';
COMMENT ON COLUMN docdb.document_properties.value IS 'Text, or what casts to numeric or date.';
COMMENT ON COLUMN docdb.document_properties.kind IS 'text, number or date.';
COMMENT ON COLUMN docdb.document_properties.source IS 'imported or built-in.';

CREATE OR REPLACE VIEW docdb.findings AS
SELECT finding_id, group_name AS "group", sentence, documents, of_documents, other_documents,
       of_other_documents, p_value, sql, rank, property, condition, collections, found_at
FROM docdb_store.findings;

COMMENT ON VIEW docdb.findings IS 'What contrast printed when each question was last asked.';
COMMENT ON COLUMN docdb.findings.finding_id IS 'Identifies the finding.';
COMMENT ON COLUMN docdb.findings."group" IS 'The documents of which it is more often true than of the others.';
COMMENT ON COLUMN docdb.findings.sentence IS 'What is true of them, in plain English.';
COMMENT ON COLUMN docdb.findings.documents IS 'Documents of the group of which it is true.';
COMMENT ON COLUMN docdb.findings.of_documents IS 'Documents of the group.';
COMMENT ON COLUMN docdb.findings.other_documents IS 'Other documents of which it is true.';
COMMENT ON COLUMN docdb.findings.of_other_documents IS 'Other documents that were compared.';
COMMENT ON COLUMN docdb.findings.p_value IS 'The chance of finding so large a difference anywhere in the search, were the groups drawn by lot.';
COMMENT ON COLUMN docdb.findings.sql IS 'A query that gives the four counts on the documents as they are now.';
COMMENT ON COLUMN docdb.findings.rank IS 'Its place among the answers to its question, from 1.';
COMMENT ON COLUMN docdb.findings.property IS 'The property that made the groups, or null.';
COMMENT ON COLUMN docdb.findings.condition IS 'The condition that made the groups, or null.';
COMMENT ON COLUMN docdb.findings.collections IS 'The collections that were searched.';
COMMENT ON COLUMN docdb.findings.found_at IS 'When.';

CREATE OR REPLACE VIEW docdb.finding_documents AS
SELECT finding_id, document_id, in_group FROM docdb_store.finding_documents;

COMMENT ON VIEW docdb.finding_documents IS 'The documents of which a finding''s sentence was true.';
COMMENT ON COLUMN docdb.finding_documents.finding_id IS 'The finding.';
COMMENT ON COLUMN docdb.finding_documents.document_id IS 'The document.';
COMMENT ON COLUMN docdb.finding_documents.in_group IS 'Whether it is of the finding''s group, or one of the others.';
