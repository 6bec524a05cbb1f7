import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from psycopg.conninfo import make_conninfo

import docdb
from docdb.db.connection import log_in
from docdb.db.queries import column
from docdb.errors import InputError, UsageError
from docdb.sample.forms import Form
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from docdb.search import TextSearch
from tests.layout.pages import pdf_of, write

GERMAN = ["Die Häuser an dem Hafen sind alt und werden nicht mehr bewohnt."]


@pytest.fixture(scope="module")
def db(make_database, tmp_path_factory):
    db, folder = make_database(), tmp_path_factory.mktemp("texts")
    (folder / "english.pdf").write_bytes(pdf_of(write))
    (folder / "german.pdf").write_bytes(pdf_of(lambda canvas: write(canvas, GERMAN)))
    db.ingest(folder, collection="notes", language="eng+deu", workers=1)
    db.ingest(make_paper(1, JOURNAL, sections=2).save(folder), workers=1)
    return db


def names(rows):
    return [row["name"] for row in rows]


def test_words_are_found_in_any_inflection_and_marked_in_a_snippet(cli):
    (row,) = json.loads(cli("search", "vessels", "entering", "--format", "json").stdout)
    assert (row["name"], row["page_number"]) == ("english.pdf", 1)
    assert "«vessel» that «enters»" in row["snippet"]


def test_each_document_is_stemmed_in_its_own_language(db):
    assert names(db.search("Haus")) == ["german.pdf"]


def test_phrases_alternatives_and_exclusions(db):
    assert names(db.search('"county archive"')) == ["english.pdf"]
    assert not db.search('"archive county"')
    assert sorted(names(db.search("quay or Hafen"))) == ["english.pdf", "german.pdf"]
    assert not db.search("quay -cargo")


def test_a_label_includes_those_under_it_and_a_collection_narrows(db):
    assert [row["label"] for row in db.search("index terms", label="heading")] == ["index_term"]
    assert not db.search("index terms", label="body")
    assert not db.search("quay", collection="default")


def test_a_template_narrows_to_its_pages(make_database, tmp_path):
    db, form = make_database(), Form(1)
    (blank := tmp_path / "blank.pdf").write_bytes(form.blank())
    db.add_template("permit", [blank])
    db.ingest(blank, workers=1)
    word = db.sql("SELECT term FROM terms GROUP BY 1 ORDER BY count(*) DESC, 1")[0]["term"]
    (tmp_path / "note.pdf").write_bytes(pdf_of(lambda canvas: write(canvas, [f"About the {word}"])))
    db.ingest(tmp_path, workers=1)
    assert set(names(db.search(word, limit=99))) == {"blank.pdf", "note.pdf"}
    assert set(names(db.search(word, template="permit"))) == {"blank.pdf"}


@pytest.mark.parametrize("words", ["", "the", "'; DROP TABLE x; --", "a:* & !(", "\0", '"'])
def test_any_text_is_only_words(db, words):
    assert db.search(words, collection="notes") == []


def test_mistyped_names_get_the_nearest(db, tmp_path):
    with pytest.raises(InputError, match="Did you mean 'caption'"):
        db.search("ship", label="captoin")
    with pytest.raises(UsageError, match="Did you mean 'eng'"):
        db.ingest(tmp_path, language="engl")
    with pytest.raises(UsageError, match="Did you mean 'fra'"):
        db.ingest(tmp_path, language="French")


TEXTS = {
    "w9.pdf": ("english", "Request for Taxpayer Identification Number"),
    "menu.pdf": ("english", "Herr Müller took a café on Große Straße in Łódź, “gratis”."),
    "code.pdf": ("english", "See docs/tasks/coroutines.html or mail ann.lee@example.org <today>."),
    "bill.pdf": ("english", "Invoice INV-2024-00731 of room A-113 is for $1,234.50"),
    "other.pdf": ("english", "Invoice INV-2023-00999 of room B-113, for die casting"),
    "Übersicht.pdf": ("german", "Die Änderung der Häuser"),
    "kanji.pdf": ("simple", "東京都の請求書です。本公司发票号码"),
    "russian.pdf": ("russian", "Новый ДОГОВОР подписан"),
    "french.pdf": ("french", "Les données générées"),
}


def store_text(conn, name, stemmer, text):
    conn.execute(
        """
        WITH document AS (
            INSERT INTO docdb_store.documents (name, status) VALUES (%(name)s, 'done') RETURNING *
        ), page AS (
            INSERT INTO docdb_store.pages (document_id, page_number, width, height)
            SELECT document_id, 1, 1, 1 FROM document RETURNING *
        ), block AS (
            INSERT INTO docdb_store.blocks
                (page_id, document_id, page_number, reading_order, x0, y0, x1, y1, block_type)
            SELECT page_id, document_id, 1, 1, 0, 0, 1, 1, 'text' FROM page RETURNING *
        )
        INSERT INTO docdb_store.block_contents
            (block_id, document_id, stemmer, measures, text, lexemes)
        SELECT block_id, document_id, %(stemmer)s::text, '{}', %(text)s::text,
            to_tsvector(%(stemmer)s::text::regconfig, %(text)s::text)
        FROM block
        """,
        {"name": name, "stemmer": stemmer, "text": text},
    )


@pytest.fixture(scope="module", params=["template1", "template0 LOCALE_PROVIDER libc LOCALE 'C'"])
def texts(request, server, make_database):
    """The texts in a database of the server's locale, and in one of locale C."""
    with log_in(server.address) as admin:
        admin.execute(f"CREATE DATABASE texts TEMPLATE {request.param}")
        with docdb.connect(make_conninfo(server.address, dbname="texts")) as db:
            for name, (stemmer, text) in TEXTS.items():
                store_text(db.connection, name, stemmer, text)
            yield db
        admin.execute("DROP DATABASE texts WITH (FORCE)")


def documents(db, words):
    search = TextSearch(db.connection, words)
    select = "SELECT name FROM docdb_store.documents AS d WHERE {} ORDER BY document_id"
    by_index, by_trying = (
        column(db.connection, select.format(search.document_condition(by_trying=way)), {})
        for way in (False, True)
    )
    assert by_index == by_trying
    return by_index


@pytest.mark.parametrize(
    ("words", "name", "marked"),
    [
        ("Request for Taxpayer Identification Number", "w9.pdf", "«Taxpayer» «Identification»"),
        ("Muller cafe", "menu.pdf", "«Müller» took a «café»"),
        ("MÜLLER", "menu.pdf", "«Müller»"),
        ("“grosse strasse” lodz gratis", "menu.pdf", "«Große» «Straße» in «Łódź», “«gratis»”"),
        ("coroutines", "code.pdf", "tasks/«coroutines».html"),
        ("tasks/coroutine today", "code.pdf", "«tasks/coroutines»"),
        ("example.org", "code.pdf", "@«example.org»"),
        ("00731", "bill.pdf", "INV-2024-«00731»"),
        ("inv-2024-00731", "bill.pdf", "«INV-2024-00731»"),
        ("A-113", "bill.pdf", "113»"),
        ("1,234.50", "bill.pdf", "$«1,234.50»"),
        ("invoice -00731", "other.pdf", "«Invoice»"),
        ("die casting", "other.pdf", "«die» «casting»"),
        ("änderung", "Übersicht.pdf", "«Änderung»"),
        ("請求書", "kanji.pdf", "の«請求書»で"),
        ("发票", "kanji.pdf", "«发票»"),
        ("договоры", "russian.pdf", "«ДОГОВОР»"),
        ("généré", "french.pdf", "«générées»"),
    ],
)
def test_blocks_and_documents_are_found_alike_in_any_locale(texts, words, name, marked):
    (row,) = texts.search(words)
    assert row["name"] == name
    assert marked in row["snippet"]
    assert documents(texts, words) == [name]
    (hit,) = TextSearch(texts.connection, words).first_hits([row["document_id"]])
    assert hit["snippet"] == row["snippet"]


@pytest.mark.parametrize("words", ["書請求", "0073", "INV-2024-00999", "C-113", "100%s"])
def test_pieces_in_another_order_or_company_are_not_found(texts, words):
    assert texts.search(words) == documents(texts, words) == []


def test_a_document_is_also_found_by_its_name_and_by_either_word(texts):
    assert documents(texts, "ubersi Haus") == ["Übersicht.pdf"]
    assert documents(texts, "taxpayer or Müller") == ["w9.pdf", "menu.pdf"]
    assert len(documents(texts, "-invoice")) == len(TEXTS) - 2


def test_the_searched_words_of_a_page_are_known(texts):
    search = TextSearch(texts.connection, "muller 00731 -tea")
    assert search.hits_among(["Müller,", "", "tea", "<b", "INV-00731", "x>"]) == {0, 4}


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=30))
def test_a_text_is_found_by_itself_if_it_has_a_word(texts, noise):
    text = f"zebra {noise}".translate(dict.fromkeys(map(ord, '"“”„«»')))
    with texts.connection.transaction(force_rollback=True):
        store_text(texts.connection, "noise.pdf", "english", text)
        assert names(texts.search(f'"{text}"')) == ["noise.pdf"]
        assert "noise.pdf" in documents(texts, f'"{text}"')
