-- Empty copies of the templates' tables that only this connection sees, for an evaluation.
SET temp_buffers = '256MB';
CREATE TEMP TABLE template_set (LIKE docdb_store.template_set INCLUDING ALL);
INSERT INTO pg_temp.template_set DEFAULT VALUES;
CREATE TEMP TABLE templates (LIKE docdb_store.templates INCLUDING ALL);
CREATE TEMP TABLE template_examples (LIKE docdb_store.template_examples INCLUDING ALL);
CREATE TEMP TABLE template_pages (LIKE docdb_store.template_pages INCLUDING ALL);
CREATE TEMP TABLE reference_pages (LIKE docdb_store.reference_pages INCLUDING ALL);
CREATE TEMP TABLE reference_points (LIKE docdb_store.reference_points INCLUDING ALL);
CREATE TEMP TABLE twins (LIKE docdb_store.twins INCLUDING ALL);
CREATE TEMP TABLE vote_points (LIKE docdb_store.vote_points INCLUDING ALL);
CREATE TEMP TABLE cross_candidates (LIKE docdb_store.cross_candidates INCLUDING ALL);
CREATE TEMP TABLE cross_landmarks (LIKE docdb_store.cross_landmarks INCLUDING ALL);
CREATE TEMP TABLE reference_words (LIKE docdb_store.reference_words INCLUDING ALL);
