import json

import pytest

from docdb.errors import InputError, UsageError
from docdb.sample.forms import Form
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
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
