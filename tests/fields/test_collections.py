"""Fields that a collection learns, through the verbs and the command line."""

import csv
import io
import json
from decimal import Decimal

import openpyxl
import pytest

from docdb.errors import InputError, UsageError
from tests.fields.bills import bill, ruled_bill, written

BILLS = {f"{sender}_{seed}.pdf": bill(sender, seed) for sender in range(4) for seed in range(3)}
BILLS |= {"long.pdf": bill(0, 9, count=30), "wrong.pdf": bill(1, 9, error=100)}
KNOWN = [name for name in BILLS if name[0] in "012" and name[2] in "01"]
ADDS_UP = "sum(items.amount) + tax = total"


def known_file(folder, names=KNOWN, more=""):
    lines = [f"{name};{BILLS[name].customer};{BILLS[name].date:%d.%m.%Y}" for name in names]
    (folder / "known.csv").write_text("file;client;day\n" + "\n".join(lines) + more)
    return folder / "known.csv"


@pytest.fixture(scope="module")
def _learnt(make_database, tmp_path_factory):
    folder, db = tmp_path_factory.mktemp("bills"), make_database()
    for name, each in BILLS.items():
        (folder / name).write_bytes(each.pdf)
    (folder / "note.pdf").write_bytes(written([(60, "The canteen is closed on Friday.")]))
    db.ingest(folder, collection="bills", workers=1)
    report = db.learn_fields(known_file(folder), collection="bills", preset="invoice")
    return db, {row["field"]: row for row in report}


@pytest.fixture
def db(make_database, _learnt):
    with make_database(like=_learnt[0]) as db:
        yield db


def table(db):
    return {row["document_name"]: row for row in db.field_table(collection="bills")}


def value(db, name, field):
    return next(row for row in db.field_values(field=field) if row["name"] == name)


def test_kinds_and_notations_come_from_the_examples_and_the_documents(_learnt):
    day, client = _learnt[1]["day"], _learnt[1]["client"]
    assert (day["kind"], day["notation"], client["kind"]) == ("date", "dmy", "text")
    assert (day["examples"], day["right"], day["held"], day["wrong"]) == (6, 1, 0, 0)


def test_every_sender_s_values_are_read_into_a_typed_view(db):
    rows = {
        row["document_name"]: row for row in db.reader_sql("SELECT * FROM docdb_collections.bills")
    }
    for name, each in BILLS.items():
        read = [
            rows[name][field] for field in ("seller", "number", "date", "tax", "total", "client")
        ]
        assert read == [each.seller, each.number, each.date, each.tax, each.total, each.customer]
    assert {row["template"] for row in db.field_values()} == {None}


def test_line_items_run_over_pages_without_heads_and_carried_sums(db):
    rows = [row for row in db.field_rows(collection="bills") if row["document_name"] == "long.pdf"]
    columns = "description", "quantity", "unit_price", "amount"
    assert [tuple(row[name] for name in columns) for row in rows] == BILLS["long.pdf"].items
    pages = "SELECT count(DISTINCT page_id) FROM field_rows JOIN documents USING (document_id)"
    assert db.sql(f"{pages} WHERE name = 'long.pdf'") == [{"count": 3}]


def test_new_documents_are_read_as_they_arrive_and_a_ruled_row_is_one_item(db, tmp_path):
    ruled = [
        ("Survey\nof the roof\nand gutters", "120.00"),
        ("Slates\nin grey", "45.50"),
        ("Nails", "3.00"),
    ]
    (tmp_path / "ruled.pdf").write_bytes(ruled_bill(ruled))
    (tmp_path / "new.pdf").write_bytes((new := bill(3, 7)).pdf)
    db.ingest([tmp_path / "new.pdf", tmp_path / "ruled.pdf"], collection="bills", workers=1)
    rows = [row for row in db.field_rows(collection="bills") if row["document_name"] == "ruled.pdf"]
    assert [row["description"] for row in rows] == [" ".join(text.split()) for text, _ in ruled]
    assert (table(db)["new.pdf"]["total"], table(db)["new.pdf"]["client"]) == (
        new.total,
        new.customer,
    )


def test_the_export_tells_empty_from_unreadable(db, cli, tmp_path):
    for name in "out.csv", "out.xlsx":
        assert not cli(
            "field", "export", "--collection", "bills", "--output", tmp_path / name
        ).exit_code
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text("utf-8-sig"))))
    note = next(row for row in rows if row["document_name"] == "note.pdf")
    assert len(rows) == len(BILLS) + 1 and note["tax"] == note["total"] == ""
    assert "total" in note["unreadable"] and "tax" not in note["unreadable"]
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert [sheet.max_row - 1 for sheet in book] == [
        len(rows),
        sum(len(e.items) for e in BILLS.values()),
    ]


def test_a_failed_assertion_waits_for_review_until_it_is_corrected(db):
    [stated] = db.assert_fields(ADDS_UP, collection="bills")
    [failure] = db.sql("SELECT * FROM failed_assertions")
    wrong, held = BILLS["wrong.pdf"], value(db, "wrong.pdf", "total")
    assert stated["failures"] == 1 and str(wrong.total) in failure["detail"]
    assert (held["value"], held["status"], held["guesses"]) == (
        None,
        "unreadable",
        [str(wrong.total)],
    )
    assert ADDS_UP in held["reason"]
    [violation] = db.sql("SELECT * FROM violations")
    assert violation["kind"] == "assertion" and ADDS_UP in violation["sentence"]
    correction = db.correct_value(held["page_id"], "total", wrong.total - 100, wait=False)
    assert (
        not db.sql("SELECT * FROM failed_assertions") and table(db)["wrong.pdf"]["tax"] == wrong.tax
    )
    assert not db.sql("SELECT * FROM violations")
    db.undo_correction(correction)
    assert table(db)["wrong.pdf"]["tax"] is None
    db.retract_assertion(stated["assertion_id"])
    assert table(db)["wrong.pdf"]["total"] == wrong.total


def test_an_assertion_holds_for_each_row_and_follows_a_renamed_field(db):
    db.assert_fields("items.quantity * items.unit_price = items.amount", collection="bills")
    db.correct_value(
        value(db, "0_0.pdf", "items")["page_id"], "items", "77", row=2, column="quantity"
    )
    db.rename_field(None, "items", "Lines", collection="bills")
    [stated] = db.assertions()
    assert stated["failures"] == 1 and stated["condition"].startswith('"Lines".quantity')
    with pytest.raises(UsageError, match="uses the field"):
        db.remove_field(None, "Lines", collection="bills")


def test_a_missed_row_is_added_outlasts_readings_and_is_undone(db, cli):
    def state():
        rows = [e for e in db.field_rows(collection="bills") if e["document_name"] == "wrong.pdf"]
        last = rows[-1]["description"], rows[-1]["quantity"], rows[-1]["amount"]
        return table(db)["wrong.pdf"]["items"], last, len(db.sql("TABLE failed_assertions"))

    db.assert_fields(ADDS_UP, collection="bills")
    before, page_id = state(), value(db, "wrong.pdf", "items")["page_id"]
    with pytest.raises(UsageError, match="Did you mean 'amount'"):
        db.add_row(page_id, "items", {"amont": 1})
    result = cli("field", "add-row", page_id, "items", "description=Size=XL", "amount=100.00")
    assert state() == (4, ("Size=XL", None, 100), 0)
    db.learn_fields(collection="bills")
    assert state() == (4, ("Size=XL", None, 100), 0)
    cli(*result.stderr.split("`")[1].split()[1:])
    assert state() == before


def test_a_table_waits_until_its_corrections_make_it_add_up(db, tmp_path):
    lines = [
        ("Item", "Amount"),
        ("Toner", "10.00"),
        ("Memo", "3.00"),
        ("Wire", "5.00"),
        ("Total", "16.00"),
    ]
    (tmp_path / "odd.pdf").write_bytes(written(*([(60, a), (300, b)] for a, b in lines)))
    db.ingest(tmp_path / "odd.pdf", collection="bills", workers=1)

    def state():
        rows = [e for e in db.field_rows(collection="bills") if e["document_name"] == "odd.pdf"]
        amounts = {row["row_number"]: row["amount"] for row in rows}
        return value(db, "odd.pdf", "items")["value"], amounts, bool(rows[0]["unreadable"])

    page_id = value(db, "odd.pdf", "items")["page_id"]
    removal = db.remove_row(page_id, "items", 2)
    assert state() == (None, {1: 10, 3: 5}, True)
    db.correct_value(page_id, "items", "6.00", row=3, column="amount")
    assert state() == ("2", {1: 10, 3: 6}, False)
    db.undo_correction(removal)
    assert state() == (None, {1: 10, 2: 3, 3: 6}, True)


def test_an_equation_settles_a_doubtful_digit(db):
    right, row = BILLS["0_0.pdf"].total, value(db, "0_0.pdf", "total")
    db.connection.execute(
        "UPDATE docdb_store.readings SET value = NULL, reason = 'doubtful', guesses = %s"
        " WHERE (page_id, field_id) = (%s, %s)",
        [[str(right + 6), str(right)], row["page_id"], row["field_id"]],
    )
    db.assert_fields(ADDS_UP, collection="bills")
    assert table(db)["0_0.pdf"]["total"] == right


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("totl > 0", "Did you mean 'total'"),
        ("total", "boolean"),
        ("1 = 1", "names no field"),
        ("total > 0; SELECT 1", "syntax"),
    ],
)
def test_a_condition_without_sense_is_refused(db, condition, message):
    with pytest.raises(UsageError, match=message):
        db.assert_fields(condition, collection="bills")
    assert not db.assertions()


def test_a_condition_that_cannot_be_worked_out_is_a_failure(db):
    [stated] = db.assert_fields("1 / (total - total) > 0", collection="bills")
    assert stated["failures"] == len(BILLS)


def test_a_correction_teaches_its_sender_s_other_documents(db):
    def net(name):
        return BILLS[name].total - BILLS[name].tax

    db.correct_value(value(db, "3_0.pdf", "total")["page_id"], "total", net("3_0.pdf"))
    rows = table(db)
    assert rows["3_1.pdf"]["total"] == net("3_1.pdf")
    assert rows["0_2.pdf"]["total"] == BILLS["0_2.pdf"].total


def test_deleting_an_example_leaves_nothing_of_it_in_what_was_learnt(db):
    def models():
        return json.dumps(db.sql("SELECT model FROM docdb_store.field_models"))

    assert "harbour" in models()
    db.delete([row["document_id"] for name, row in table(db).items() if name[0] == "1"])
    assert "harbour" not in models()
    db.worker(until_empty=True, workers=1)
    assert "harbour" not in models() and table(db)["2_2.pdf"]["client"] == BILLS["2_2.pdf"].customer


def test_what_cannot_be_learnt_is_named_and_left_out(db, cli, tmp_path):
    rows = [
        f"{name},cost centre {at},{BILLS[name].total - BILLS[name].tax}"
        for at, name in enumerate(KNOWN)
    ]
    (tmp_path / "more.csv").write_text(
        "\n".join(["name,centre,net", *rows, "3_1.pdf,,440.39", "3_0.pdf,,n/a", "lost.pdf,,1"])
    )
    result = cli("field", "learn", tmp_path / "more.csv", "--collection", "bills")
    said = " ".join(result.stderr.split())
    assert all(
        words in said
        for words in (
            "'centre' was left out",
            "'n/a' is no number",
            "'lost.pdf'",
            "of 3_1.pdf: the file has 440.39",
        )
    )
    row = table(db)["3_2.pdf"]
    assert "centre" not in row and row["net"] == row["total"] - row["tax"] > Decimal(0)


def test_a_collection_that_does_not_exist_is_an_error_and_touches_no_file(db, tmp_path):
    (tmp_path / "out.csv").write_text("kept")
    for verb in (
        lambda: db.export_fields(tmp_path / "out.csv", collection="bils"),
        lambda: db.learn_fields(collection="bils", preset="invoice"),
        lambda: db.field_values(collection="bils"),
        lambda: db.assert_fields("total > 0", collection="bils"),
    ):
        with pytest.raises(InputError, match="Did you mean 'bills'"):
            verb()
    assert (tmp_path / "out.csv").read_text() == "kept"
