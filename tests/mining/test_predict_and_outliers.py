"""A property for the documents that lack it, and the documents that are least like the others."""

import pytest

from docdb.errors import InputError
from tests.mining.offices import add_letters, import_column, letter, names
from tests.mining.rows import Block, add_document, article, page


def test_documents_that_lack_a_property_get_it_with_reasons(db, tmp_path):
    def make(random, is_chosen):
        return letter(random, extra=[Block("paragraph", "refund" if is_chosen else "order")])

    add_letters(db, make, 40)
    known, unknown = names(db)[:30], names(db)[30:]
    add_document(db.connection, [page(Block("paragraph", "refund"), "table", "figure")], name="z")
    import_column(db, tmp_path, "desk", {x: x[0] for x in known})
    import_column(db, tmp_path, "clerk", {x: f"clerk {x[0]}" for x in known})
    *rows, stranger = db.predict("desk")
    assert {row["name"]: row["value"] for row in rows} == {x: x[0] for x in unknown}
    assert min(row["confidence"] for row in rows) > 0.5
    assert (stranger["name"], stranger["confidence"]) == ("z", 0.5)
    assert stranger["reasons"].startswith("It is unlike the known documents")
    first = next(row for row in rows if row["value"] == "a")
    assert first["reasons"].startswith("It contains “refund” (like 15 known, all with this value).")
    assert first["confidence"] > 0.8
    assert first["accuracy"] == 1
    assert len(db.sql("SELECT * FROM document_properties WHERE property = 'desk'")) == 30


def test_a_property_drawn_by_lot_is_predicted_with_modesty(db, tmp_path):
    add_letters(db, lambda random, _: letter(random), 60)
    import_column(db, tmp_path, "coin", {x: x[0] for x in names(db)[:50]})
    rows = db.predict("coin")
    assert rows[0]["accuracy"] < 0.7
    assert rows[0]["confidence"] < 0.8


def test_values_that_no_documents_share_cannot_be_learnt(db, tmp_path):
    add_letters(db, lambda random, _: letter(random), 6)
    import_column(db, tmp_path, "code", {x: x for x in names(db)[:4]})
    with pytest.raises(InputError, match="documents must share them"):
        db.predict("code")


def test_strangers_come_first_and_a_doubtful_label_is_told_apart(db, cli, tmp_path):
    for number in range(20):
        pages = article(without=["abstract"] * (number == 1))
        if number == 0:
            pages[0].blocks[2].label = "undefined"
        add_document(db.connection, pages, name=f"{number}.pdf")
    for _ in range(3):
        add_document(db.connection, [page(Block("table", "Total due"))], name="bill")
    import_column(db, tmp_path, "clerk", {f"{n}.pdf": f"clerk {n // 2}" for n in range(20)})
    rows = db.outliers(limit=5)
    assert not [row for row in db.outliers() if "clerk" in row["reasons"]]
    assert [row["name"] for row in rows[:3]] == ["bill"] * 3
    assert "It has no " in rows[0]["reasons"]
    kinds = {row["name"]: row["kind"] for row in rows}
    assert kinds == {
        "bill": "unusual document",
        "0.pdf": "doubtful label",
        "1.pdf": "ordinary",
    }
    assert cli("outliers").exit_code == 0


def test_documents_without_a_word_can_be_compared(db, tmp_path):
    for number in range(20):
        add_document(db.connection, [page(*["figure"] * (number % 2))], name=str(number))
    import_column(db, tmp_path, "kind", {number: "xy"[number % 2] for number in range(18)})
    assert "A document has a figure." in [row["sentence"] for row in db.contrast("kind")]
    assert {row["name"]: row["value"] for row in db.predict("kind")} == {"18": "x", "19": "y"}
    assert {row["kind"] for row in db.outliers()} == {"ordinary"}
