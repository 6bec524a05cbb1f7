-- Mining runs, and the facts that each of them saw.

CREATE OR REPLACE VIEW docdb.runs AS
SELECT run_id, collection, settings, started_at, seconds, advice IS NULL AS is_complete, advice,
       is_stale,
       (SELECT count(*) FROM docdb_store.run_documents AS d WHERE d.run_id = r.run_id) AS document_count,
       (SELECT sum(pattern_count) FROM docdb_store.run_counts AS c WHERE c.run_id = r.run_id) AS pattern_count,
       (SELECT sum(rule_count) FROM docdb_store.run_counts AS c WHERE c.run_id = r.run_id) AS rule_count,
       candidate_count, name, collections,
       EXISTS (SELECT FROM docdb_store.pins AS p WHERE p.run_id = r.run_id) AS is_pinned
FROM docdb_store.runs AS r;

COMMENT ON VIEW docdb.runs IS 'One row for each time that rules were mined.';
COMMENT ON COLUMN docdb.runs.run_id IS 'Identifies the run.';
COMMENT ON COLUMN docdb.runs.collection IS 'The collection that was mined; several are joined by " + ".';
COMMENT ON COLUMN docdb.runs.settings IS 'All its settings, under the keys of the configuration file.';
COMMENT ON COLUMN docdb.runs.started_at IS 'The moment whose documents it saw.';
COMMENT ON COLUMN docdb.runs.seconds IS 'How long it took.';
COMMENT ON COLUMN docdb.runs.is_complete IS 'False if it met its budget and kept only the shorter patterns or rules.';
COMMENT ON COLUMN docdb.runs.advice IS 'For an incomplete run: what it holds, and what to tighten.';
COMMENT ON COLUMN docdb.runs.is_stale IS 'Whether one of its documents was deleted since, so that a recount differs.';
COMMENT ON COLUMN docdb.runs.document_count IS 'How many of its documents there still are.';
COMMENT ON COLUMN docdb.runs.pattern_count IS 'How many frequent patterns it found.';
COMMENT ON COLUMN docdb.runs.rule_count IS 'How many rules it kept.';
COMMENT ON COLUMN docdb.runs.candidate_count IS 'How many patterns it counted, frequent or not.';
COMMENT ON COLUMN docdb.runs.name IS 'The name that it was given, which serves wherever its number does.';
COMMENT ON COLUMN docdb.runs.collections IS 'The collections that were mined.';
COMMENT ON COLUMN docdb.runs.is_pinned IS 'Whether check uses it in place of the newest run.';

CREATE OR REPLACE VIEW docdb.run_counts AS
SELECT run_id, target, level, reference_count, pattern_count, rule_count FROM docdb_store.run_counts;

COMMENT ON VIEW docdb.run_counts IS 'What each run found, by target and level.';
COMMENT ON COLUMN docdb.run_counts.run_id IS 'The run.';
COMMENT ON COLUMN docdb.run_counts.target IS 'The label or template of the reference objects.';
COMMENT ON COLUMN docdb.run_counts.level IS 'How finely the other objects'' labels are read; 1 is the root.';
COMMENT ON COLUMN docdb.run_counts.reference_count IS 'Objects of the target.';
COMMENT ON COLUMN docdb.run_counts.pattern_count IS 'Frequent patterns.';
COMMENT ON COLUMN docdb.run_counts.rule_count IS 'Rules kept.';

CREATE OR REPLACE VIEW docdb.dictionaries AS
SELECT run_id, label, term, score,
       (SELECT min(word) FROM docdb_store.spellings AS s WHERE (s.run_id, s.term) = (d.run_id, d.term)) AS word
FROM docdb_store.dictionaries AS d;

COMMENT ON VIEW docdb.dictionaries IS 'The terms that a run mined: the most typical of each label.';
COMMENT ON COLUMN docdb.dictionaries.run_id IS 'The run.';
COMMENT ON COLUMN docdb.dictionaries.label IS 'The label of which the term is typical.';
COMMENT ON COLUMN docdb.dictionaries.term IS 'A stem, as in the view terms.';
COMMENT ON COLUMN docdb.dictionaries.score IS 'maxTF x DF^2 / CF.';
COMMENT ON COLUMN docdb.dictionaries.word IS 'A whole word that the run''s sentences show for the stem; null if they show none.';

CREATE OR REPLACE VIEW docdb.bins AS
SELECT run_id, measure.key AS predicate, bin.key AS value,
       lag(bin.value::float8, 1, '-Infinity') OVER rising AS low,
       CASE WHEN lead(true) OVER rising THEN bin.value::float8 ELSE 'Infinity' END AS high
FROM docdb_store.runs, jsonb_each(settings -> 'bins') AS measure, jsonb_each_text(measure.value) AS bin
WINDOW rising AS (PARTITION BY run_id, measure.key ORDER BY bin.value::float8);

COMMENT ON VIEW docdb.bins IS 'What the values of a run''s binned predicates mean.';
COMMENT ON COLUMN docdb.bins.run_id IS 'The run.';
COMMENT ON COLUMN docdb.bins.predicate IS 'width, height, x_centre or y_centre, in parts of the page; or font_size, in parts of the body font.';
COMMENT ON COLUMN docdb.bins.value IS 'The bin''s name.';
COMMENT ON COLUMN docdb.bins.low IS 'The least measure in the bin.';
COMMENT ON COLUMN docdb.bins.high IS 'The least measure above the bin.';

CREATE OR REPLACE VIEW docdb.fact_objects AS
SELECT run_id, document_id, object_id, page_id, block_id, properties FROM docdb_store.fact_objects;

COMMENT ON VIEW docdb.fact_objects IS 'The documents, pages and blocks as a run saw them. A rule''s sql reads them.';
COMMENT ON COLUMN docdb.fact_objects.run_id IS 'The run.';
COMMENT ON COLUMN docdb.fact_objects.document_id IS 'The document, or the object''s document.';
COMMENT ON COLUMN docdb.fact_objects.object_id IS 'Identifies the object within the run.';
COMMENT ON COLUMN docdb.fact_objects.page_id IS 'The page, or the block''s page; null for a document.';
COMMENT ON COLUMN docdb.fact_objects.block_id IS 'The block; null for a page or a document.';
COMMENT ON COLUMN docdb.fact_objects.properties IS 'What holds of it: numbers from the function property_id.';

CREATE OR REPLACE VIEW docdb.fact_pairs AS
SELECT run_id, document_id, object_id, other_id, mask
FROM docdb_store.fact_objects, unnest(other_ids, masks) AS pair (other_id, mask);

COMMENT ON VIEW docdb.fact_pairs IS 'The related objects as a run saw them, each pair from both ends.';
COMMENT ON COLUMN docdb.fact_pairs.run_id IS 'The run.';
COMMENT ON COLUMN docdb.fact_pairs.document_id IS 'The document of both.';
COMMENT ON COLUMN docdb.fact_pairs.object_id IS 'One object.';
COMMENT ON COLUMN docdb.fact_pairs.other_id IS 'The other.';
COMMENT ON COLUMN docdb.fact_pairs.mask IS 'Their relations: a sum of numbers from the function relation_bit.';

CREATE OR REPLACE FUNCTION docdb.property_id(run_id bigint, predicate text, value text DEFAULT '')
RETURNS integer LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT p.property_id FROM docdb_store.fact_properties AS p
    WHERE (p.run_id, p.predicate, p.value) = ($1, $2, $3)
$$;

COMMENT ON FUNCTION docdb.property_id IS 'The number that stands for a predicate with a value in fact_objects.properties; null if it holds of nothing.';

CREATE OR REPLACE FUNCTION docdb.relation_bit(run_id bigint, predicate text, reversed boolean DEFAULT false)
RETURNS bigint LANGUAGE sql STABLE SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
    SELECT 1::bigint << (2 * r.relation_id + reversed::integer) FROM docdb_store.fact_relations AS r
    WHERE (r.run_id, r.predicate) = ($1, $2)
$$;

COMMENT ON FUNCTION docdb.relation_bit IS 'The bit of fact_pairs.mask that says predicate(object, other), or predicate(other, object) if reversed.';

CREATE OR REPLACE VIEW docdb.patterns AS
SELECT run_id, pattern_id, target, level, pattern, support_count, reference_count,
       support_count::float8 / reference_count AS support
FROM docdb_store.patterns;

COMMENT ON VIEW docdb.patterns IS 'Every frequent pattern of each run.';
COMMENT ON COLUMN docdb.patterns.run_id IS 'The run.';
COMMENT ON COLUMN docdb.patterns.pattern_id IS 'Identifies the pattern.';
COMMENT ON COLUMN docdb.patterns.target IS 'The label or template of the reference object, A.';
COMMENT ON COLUMN docdb.patterns.level IS 'How finely the other objects'' labels are read; 1 is the root, and holds the patterns of one object.';
COMMENT ON COLUMN docdb.patterns.pattern IS 'A Prolog conjunction over the run''s facts. Different variables are different objects.';
COMMENT ON COLUMN docdb.patterns.support_count IS 'Objects of the target that match it.';
COMMENT ON COLUMN docdb.patterns.reference_count IS 'Objects of the target.';
COMMENT ON COLUMN docdb.patterns.support IS 'support_count over reference_count.';

-- The blocks of one stemmer in which a phrase stands between spaces.
CREATE OR REPLACE FUNCTION docdb_store.blocks_with_phrase(phrase text, stemmer text)
RETURNS TABLE (block_id bigint, document_id bigint) LANGUAGE sql STABLE STRICT ROWS 10000
SET enable_seqscan = off AS $$
    SELECT c.block_id, c.document_id
    FROM docdb_store.block_contents AS c
    WHERE c.search_lexemes @@ (SELECT plainto_tsquery($2::regconfig, docdb_store.folded($1)))
      AND (c.stemmer = $2) IS TRUE  -- so that the index of stemmers is not tried
      AND strpos(' ' || replace(c.text, E'\n', ' ') || ' ', ' ' || $1 || ' ') > 0
$$;

-- Whether a stem stands in a document other than some; with `word`, in that very form.
CREATE OR REPLACE FUNCTION docdb_store.holds_term(term text, other_than bigint[], word text DEFAULT '')
RETURNS boolean LANGUAGE sql STABLE SET enable_seqscan = off AS $$
    SELECT EXISTS (
        SELECT FROM docdb_store.block_contents AS c
        WHERE c.search_lexemes @@ quote_literal($1)::tsquery
          AND c.document_id <> ALL ($2) AND strpos(lower(c.text), $3) > 0
    )
$$;
