-- What a search looks in. The index depends on these functions, so only a migration may change them.

-- A text in lower case and without accents, the same in every locale.
CREATE FUNCTION docdb_store.without_accents(text text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    plain text COLLATE "C" := normalize(replace(text, '™', ' '), NFKD);
    -- Letters whose stroke is no separate accent, and capitals that lower() may not know.
    letters CONSTANT text :=
        'ẞÆŒØøŁłĐđÐðĦħıÞΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣςΤΥΦΧΨΩАБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯЂЄЅІЈЉЊЋЏҐ';
    plain_letters CONSTANT text :=
        'ßæœoollddddhhiþαβγδεζηθικλμνξοπρσστυφχψωабвгдежзиклмнопрстуфхцчшщъыьэюяђєѕіјљњћџґ';
BEGIN
    plain := lower(regexp_replace(plain, '[\u0300-\u036f\u00ad\u200c\u200d\ufe00-\ufe0f]', '', 'g'));
    -- Both steps are slow, and few texts need them. The first puts Hangul and kana together again.
    IF plain ~ '[\u1100-\u11ff\u3099\u309a]' THEN
        plain := normalize(plain, NFC);
    END IF;
    IF plain ~ ('[' || letters || ']') THEN
        plain := translate(plain, letters, plain_letters);
    END IF;
    RETURN replace(replace(replace(plain, 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe');
END
$$;

-- A text as it is searched: that, with spaces for punctuation, around numbers, and around each
-- character of a script that writes none. Line breaks stay.
CREATE FUNCTION docdb_store.folded(text text) RETURNS text
LANGUAGE plpgsql IMMUTABLE STRICT PARALLEL SAFE AS $$
DECLARE
    plain text COLLATE "C" := text;
BEGIN
    IF octet_length(plain) > length(plain) THEN
        IF plain ~ '[^\x01-\x7f\u2010-\u2027\u2190-\u22ff]' THEN  -- more than quotes and symbols
            plain := docdb_store.without_accents(plain);
        END IF;
        plain := regexp_replace(
            plain,
            '[\u0080-\u00bf×÷\u02b9-\u02ff\u060c\u061b\u061f\u0964\u0965\u2000-\u2e7f'
            '\u3000-\u3004\u3008-\u303f\u30fb\ue000-\uf8ff\ufeff\ufffd\U0001f000-\U0001faff]',
            ' ', 'g'
        );
        -- Thai, Lao, Khmer, kana, Chinese characters and Hangul.
        plain := regexp_replace(
            plain,
            '[\u0e00-\u0eff\u1780-\u17ff\u3005-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af]',
            ' \& ', 'g'
        );
    END IF;
    plain := regexp_replace(lower(plain), '[\x01-\x09\x0b-\x1f!-/:-@[-`{-\x7f]', ' ', 'g');
    RETURN regexp_replace(plain, '[0-9]+', ' \& ', 'g');
END
$$;

-- The stems of the folded text, and two additions:
-- the stems of the text as written, since French or Russian endings are known by their accents;
-- and codes unstemmed, since the A of A-113 is no stop word.
CREATE FUNCTION docdb_store.search_lexemes(stemmer text, text text, lexemes tsvector)
RETURNS tsvector LANGUAGE plpgsql STABLE STRICT PARALLEL SAFE AS $$
DECLARE
    -- A tsvector holds a megabyte at most; a crowded page has 20,000 characters.
    plain text COLLATE "C" := left(docdb_store.folded(left(text, 150000)), 150000);
    stems tsvector := to_tsvector(stemmer::regconfig, plain);
    codes text;
BEGIN
    IF octet_length(text) > length(text) THEN
        stems := stems || ts_delete(lexemes, tsvector_to_array(stems));
    END IF;
    IF plain ~ '[0-9]' THEN
        SELECT string_agg(word, ' ') INTO codes
        FROM string_to_table(replace(text, E'\n', ' ') COLLATE "C", ' ') AS word
        WHERE word ~ '[0-9]' AND word ~ '[^0-9[:punct:]]';
    END IF;
    RETURN stems || to_tsvector('simple', left(docdb_store.folded(coalesce(codes, '')), 20000));
END
$$;

CREATE FUNCTION docdb_store.fill_search_lexemes() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    NEW.search_lexemes := docdb_store.search_lexemes(NEW.stemmer, NEW.text, NEW.lexemes);
    RETURN NEW;
END
$$;

DROP INDEX docdb_store.block_contents_search;
ALTER TABLE docdb_store.block_contents ADD search_lexemes tsvector;
-- Unlike an UPDATE, this leaves no second copy of the table behind.
ALTER TABLE docdb_store.block_contents
    ALTER search_lexemes TYPE tsvector USING docdb_store.search_lexemes(stemmer, text, lexemes),
    ALTER search_lexemes SET NOT NULL;
CREATE INDEX block_contents_search ON docdb_store.block_contents USING gin (search_lexemes);

CREATE TRIGGER fill_search_lexemes BEFORE INSERT ON docdb_store.block_contents
FOR EACH ROW WHEN (NEW.search_lexemes IS NULL) EXECUTE FUNCTION docdb_store.fill_search_lexemes();
CREATE TRIGGER renew_search_lexemes BEFORE UPDATE OF stemmer, text ON docdb_store.block_contents
FOR EACH ROW EXECUTE FUNCTION docdb_store.fill_search_lexemes();
