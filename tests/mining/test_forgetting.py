"""A deletion leaves nothing in runs and findings that only its documents gave."""

import pytest

from docdb.db.queries import column, scalar
from tests.mining.offices import import_column
from tests.mining.rows import Block, add_document, article, page


def tables_with(conn, text):
    tables = column(conn, "SELECT tablename FROM pg_tables WHERE schemaname = 'docdb_store'")
    holds = "SELECT true FROM docdb_store.{} AS t WHERE t::text ILIKE %s LIMIT 1"
    return {each for each in tables if scalar(conn, holds.format(each), [f"%{text}%"])}


@pytest.fixture
def secret(db, tmp_path):
    """Twelve documents hold a name in each way that a run or a finding can repeat it."""
    for number in range(24):
        pages = article()
        if number < 12:
            entries = {("payee", "text"): "Quixby's 100%_"}
            notice = Block("footnote", "Patient Zora Quixby of Leeds")
            pages += [page(notice), page(template=("claim", 1), entries=entries)]
        add_document(db.connection, pages, name=f"{'ab'[number // 12]}{number}")
    for _ in range(5):
        add_document(db.connection, article(), "other")
    import_column(db, tmp_path, "ward", {f"a{number}": "quixby wing" for number in range(12)})
    db.mine(name="first")
    db.mine("other", like="first")
    assert db.contrast(where="name LIKE 'a%'", collection="default")
    return db


def test_words_phrases_and_values_go_with_their_last_document(secret):
    conn = secret.connection
    assert tables_with(conn, "quixb") >= {
        "dictionaries",
        "phrases",
        "patterns",
        "rules",
        "findings",
    }
    before = len(secret.rules("first"))
    secret.delete([f"a{number}" for number in range(11)])
    assert len(secret.rules("first")) == before
    secret.delete(["a11"])
    assert not tables_with(conn, "quixb")
    left = secret.rules("first")
    assert "A figure lies above a caption." in [row["sentence"] for row in left]
    assert secret.runs()[-1]["rule_count"] == len(left) < before
    secret.mine(like="first")
    assert not tables_with(conn, "quixb")


def test_a_spelling_goes_though_its_stem_stays(db):
    for _ in range(5):
        add_document(db.connection, [page(Block("title", "kites"), "figure")], name="plural")
    add_document(db.connection, [page(Block("paragraph", "kite"))])
    db.mine()
    assert "rules" in tables_with(db.connection, "kites")
    db.delete(column(db.connection, "SELECT document_id FROM documents WHERE name = 'plural'"))
    assert not tables_with(db.connection, "kites")
    assert db.rules(term="kite")
