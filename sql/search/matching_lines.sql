-- For each of some texts, the numbers (from 0) of the lines that hold a word of a search.
-- Each word of a phrase counts, since PostgreSQL's versions differ in how they mark a phrase.
WITH wanted AS MATERIALIZED (
    SELECT key::regconfig AS stemmer, regexp_replace(value, ' <(-|\d+)> ', ' | ', 'g')::tsquery AS query
    FROM jsonb_each_text(%(queries)s)
)
SELECT ARRAY(
    SELECT number::integer - 1
    FROM wanted,
        (SELECT docdb_store.folded(text) UNION SELECT text WHERE octet_length(text) > length(text))
            AS spellings (spelling),
        ts_headline(stemmer, spelling, query, E'HighlightAll=true, StartSel=\x02') AS marked,
        string_to_table(marked, E'\n') WITH ORDINALITY AS lines (line, number)
    WHERE strpos(line, E'\x02') > 0
)
FROM unnest(%(texts)s::text[]) WITH ORDINALITY AS given (text, place)
ORDER BY place
