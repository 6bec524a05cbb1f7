import csv
import io
from datetime import date
from decimal import Decimal

import numpy as np
import psycopg
import pytest
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from docdb.box import Box
from docdb.errors import UsageError
from docdb.fields.field import Zone
from docdb.fields.storing import hold_fields
from docdb.fields.values.widgets import kind_of, widget_entry
from docdb.reading.pdf.fields import Widget
from docdb.sample.forms import Form
from docdb.sample.scanning import Scanner


def values_on(db, page_id):
    return {
        row["field"]: row for row in db.sql(f"SELECT * FROM field_values WHERE page_id = {page_id}")
    }


def field_of(office, kind):
    fields = (each for each in office.form.fields if each.name not in office.first.handwritten)
    return next(each for each in fields if each.kind == kind)


def truth(filing, field):
    value = filing.values[field.name]
    return str(value).lower() if isinstance(value, bool) else value


def test_a_fillable_example_s_own_fields_become_zones(db, office):
    own = [field for field in office.form.fields if field.kind != "signature"]
    rows = db.fields("claim")
    assert [(row["field"], row["template_page"]) for row in rows] == [
        (f.name, f.page_number) for f in own
    ]
    boxes = [[row[edge] for edge in ("x0", "y0", "x1", "y1")] for row in rows]
    assert np.allclose(boxes, [field.box for field in own], atol=0.001)


def test_they_are_not_made_again_once_removed(db, office, tmp_path):
    db.remove_field("claim", [row["field"] for row in db.fields("claim")])
    (tmp_path / "more.pdf").write_bytes(office.first.pdf)
    db.add_template("claim", tmp_path / "more.pdf")
    assert not db.fields("claim")


def test_typed_values_are_read_and_handwriting_is_null_with_its_reason(db, office, page_id):
    rows = values_on(db, page_id(1)) | values_on(db, page_id(2))
    assert office.first.handwritten
    for field in office.form.fields:
        if field.name in office.first.handwritten:
            assert rows[field.name]["value"] is None
            assert rows[field.name]["reason"] == "handwritten or illegible"
        elif field.kind != "signature":
            assert rows[field.name]["value"] == truth(office.first, field)


def test_a_born_digital_page_gives_its_own_text(db, office):
    rows = {row["field"]: row for row in db.field_values(collection="digital")}
    for field in office.form.fields:
        if field.kind in ("text", "number", "date"):
            assert (rows[field.name]["value"], rows[field.name]["confidence"]) == (
                truth(office.second, field),
                1,
            )


def test_a_known_form_is_not_read_whole_yet_all_of_its_words_are_found(db, office, page_id):
    assert (
        db.sql(f"SELECT text_source FROM pages WHERE page_id = {page_id(5)}")[0]["text_source"]
        == "template"
    )
    text = " ".join(
        row["text"] for row in db.sql(f"SELECT text FROM blocks WHERE page_id = {page_id(5)}")
    )
    entry = office.second.values[field_of(office, "text").name]
    assert office.form.title in text and entry in text
    assert page_id(5) in {row["page_id"] for row in db.search(entry)}


def test_words_outside_any_field_are_found_and_an_example_s_entries_are_not(
    make_database, tmp_path
):
    form, scanner, db = Form(5), Scanner(dpi=200), make_database()
    example, other = form.fill(1, stamps=0), form.fill(2, stamps=0)
    db.add_template("form", scanner.scan_to(example.pdf, tmp_path / "example.png"))
    db.ingest(scanner.scan_to(other.pdf, tmp_path / "other.png"), workers=1)
    assert db.sql("SELECT text_source FROM pages") == [{"text_source": "template"}]
    words = {word for row in db.sql("SELECT text FROM blocks") for word in row["text"].split()}
    own, foreign = (
        {w for v in each.values.values() if isinstance(v, str) for w in v.split()}
        for each in (other, example)
    )
    assert len(own & words) >= 0.9 * len(own)
    assert not (foreign - own) & words


def test_a_value_s_box_and_crop_show_it(db, office, page_id):
    field = field_of(office, "text")
    row = values_on(db, page_id(1))[field.name]
    assert np.allclose([row[edge] for edge in ("x0", "y0", "x1", "y1")], field.box, atol=0.02)
    crop = Image.open(io.BytesIO(db.field_crop(page_id(1), field.name)))
    assert crop.width > 3 * crop.height and np.asarray(crop).min() < 100


def test_a_new_field_is_read_on_stored_pages_and_gets_a_typed_column(db, office):
    signature = field_of(office, "signature")
    db.add_field("claim", "signed", "signature", box=signature.box, page=signature.page_number)
    db.add_field("bill", "total", "number", beside="Total due")
    db.add_field("bill", "day", "date", beside="Invoice date")
    signed = [
        filing.values[signature.name] for filing in (office.first, office.second, office.second)
    ]
    assert [row["signed"] for row in db.field_table("claim")] == signed
    assert db.sql("SELECT total, day FROM docdb_fields.bill") == [
        {
            "total": Decimal(office.bill.values["total_due"]),
            "day": date.fromisoformat(office.bill.values["invoice_date"]),
        }
    ]


def test_a_label_that_is_nowhere_is_a_reason(db):
    db.add_field("bill", "weight", "number", beside="Gross weight")
    [row] = db.field_values("bill")
    assert (row["status"], row["reason"], row["x0"]) == (
        "unreadable",
        "its label was not found",
        None,
    )


def test_trying_a_field_shows_its_values_and_stores_nothing(db, office):
    field = field_of(office, "number")
    rows = db.try_field("claim", "number", box=field.box, page=field.page_number, limit=1)
    assert [row["value"] for row in rows] == [office.second.values[field.name]]
    assert (
        db.try_field("bill", beside="Invoice number")[0]["value"]
        == office.bill.values["invoice_number"]
    )
    assert not db.fields("bill")


def test_a_field_that_is_not_waited_for_is_read_by_the_next_worker(db):
    db.add_field("bill", "total", "number", beside="Total due", wait=False)
    assert not db.field_values("bill")
    db.worker(until_empty=True, workers=1)
    assert db.field_values("bill")[0]["status"] == "read"


def test_a_field_is_not_changed_under_a_job_that_reads_it(db):
    with db.another() as other, other.connection.transaction():
        hold_fields(other.connection)
        db.connection.execute("SET lock_timeout = '50ms'")
        with pytest.raises(psycopg.errors.LockNotAvailable):
            db.add_field("bill", "total", beside="Total due")


def test_a_correction_outlasts_a_new_reading_and_can_be_undone(db, office, page_id):
    field = field_of(office, "number")
    page = page_id(field.page_number)
    db.correct_value(page, field.name, "1,200.50")
    latest = db.correct_value(page, field.name, None)
    db.add_field("claim", field.name, "number", box=field.box, page=field.page_number)
    assert (values_on(db, page)[field.name]["status"], db.field_table("claim")[0][field.name]) == (
        "corrected",
        None,
    )
    db.undo_correction(latest)
    assert db.field_table("claim")[0][field.name] == Decimal("1200.50")
    with pytest.raises(UsageError, match="not a number"):
        db.correct_value(page, field.name, "twelve")
    with pytest.raises(UsageError, match="which is no date"):
        db.add_field("claim", field.name, "date", box=field.box)


def test_redefining_a_field_does_not_read_its_corrections_again(db, office, page_id):
    field = field_of(office, "number")
    page = page_id(field.page_number)
    zone = {"box": field.box, "page": field.page_number, "notation": "comma"}
    db.add_field("claim", field.name, "number", **zone)
    db.correct_value(page, field.name, "1,234")
    db.add_field("claim", field.name, "number", **zone)
    assert values_on(db, page)[field.name]["value"] == "1.234"


def test_values_follow_a_person_s_decision_and_its_undoing(db, page_id):
    before = values_on(db, page_id(5))
    decision = db.decide([page_id(5)], None)
    assert not values_on(db, page_id(5))
    db.undo_decision(decision)
    after = values_on(db, page_id(5))
    assert before and {k: row["value"] for k, row in after.items()} == {
        k: row["value"] for k, row in before.items()
    }


def test_a_page_that_is_only_said_to_be_a_form_yields_no_guesses(db, page_id):
    db.decide([page_id(4)], "claim", 1)
    assert {row["reason"] for row in values_on(db, page_id(4)).values()} == {
        "its place was not found"
    }


def test_a_deleted_document_leaves_nothing(db, page_id):
    db.correct_value(page_id(1), db.fields("claim")[0]["field"], "x")
    db.delete([1, 2])
    for table in "readings", "parts", "part_pages", "value_corrections":
        assert not db.sql(f"SELECT 1 FROM docdb_store.{table}")


def test_no_exported_value_can_run_as_a_formula(db, cli, office, page_id, tmp_path):
    name = field_of(office, "text").name
    assert cli("field", "correct", page_id(1), name, "=1+1").exit_code == 0
    assert cli("field", "rename", "claim", name, "@who").exit_code == 0
    printed = cli("field", "export", "claim").stdout
    assert next(csv.DictReader(io.StringIO(printed)))["'@who"] == "'=1+1"
    cli("field", "export", "claim", tmp_path / "claims.csv")
    assert (tmp_path / "claims.csv").read_text("utf-8-sig") == printed


def test_unreadable_values_are_listed_with_their_crops(db, office, tmp_path):
    rows = db.field_values(status="unreadable", crops=tmp_path)
    assert {row["field"] for row in rows} == office.first.handwritten
    assert sorted(map(str, tmp_path.iterdir())) == sorted(row["crop"] for row in rows)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["claim", "a"], "either a box or the words"),
        (["claim", "a", "--box", "10,20,300,40"], "from 0 to 1"),
        (["claim", "a", "--box", "0.5,0.1,0.2,nan"], "from 0 to 1"),
        (["claim", "a", "--box", "left"], "four numbers"),
        (["claim", "a", "--box", "0,0,1,1", "--page", "3"], "no page 3"),
        (["claim", "a", "--beside", "..."], "printed words"),
        (["claim", "a", "--beside", "Total", "--notation", "dmy"], "no notation of a text"),
        (["claim", "part_id", "--beside", "Total"], "choose another name"),
        (["claim", "é" * 32, "--beside", "Total"], "1 to 63 bytes"),
        (["clam", "a", "--beside", "Total"], "Did you mean 'claim'"),
    ],
)
def test_a_bad_field_gets_one_sentence(cli, arguments, message):
    result = cli("field", "add", *arguments)
    assert result.exit_code == 2 and message in " ".join(result.stderr.split())


def test_values_in_an_example_s_form_fields_are_no_print(make_database, tmp_path):
    def notice(path, tenant, is_paid):
        canvas = Canvas(str(path))
        for line in range(25):
            canvas.drawString(60, 780 - 16 * line, f"{Form(line).title} {Form(-line).name}")
        canvas.acroForm.textfield(name="Tenant's name", value=tenant, x=60, y=300, height=20)
        canvas.acroForm.checkbox(name="Paid", checked=is_paid, x=60, y=260, size=12)
        canvas.showPage()
        canvas.save()
        return path

    db, scanner = make_database(), Scanner(dpi=200)
    db.add_template("notice", notice(tmp_path / "a.pdf", "Ada Lund", True))
    scanner.scan_to((tmp_path / "a.pdf").read_bytes(), tmp_path / "in" / "1.png")
    scanner.scan_to(notice(tmp_path / "b.pdf", "", False).read_bytes(), tmp_path / "in" / "2.png")
    notice(tmp_path / "in" / "3.pdf", "Lars Hale", True)
    db.ingest(tmp_path / "in", workers=1)
    rows = db.sql("SELECT tenant_s_name, paid FROM notice ORDER BY document_name")
    assert [tuple(row.values()) for row in rows] == [
        ("Ada Lund", True),
        (None, False),
        ("Lars Hale", True),
    ]


def test_a_superseded_correction_does_not_block_a_change_of_kind(db, office, page_id):
    field = field_of(office, "text")
    page = page_id(field.page_number)
    db.correct_value(page, field.name, "twelve")
    db.correct_value(page, field.name, "1,789")
    db.add_field(
        "claim", field.name, "number", box=field.box, page=field.page_number, notation="comma"
    )
    assert values_on(db, page)[field.name]["value"] == "1.789"
    db.correct_value(page, field.name, "1.789")  # as it is shown
    assert values_on(db, page)[field.name]["value"] == "1.789"


def test_the_boxes_of_a_page_that_was_not_identified_wait_for_review(db, office, page_id):
    db.decide([page_id(2)], None)
    rows = [row for row in db.field_values("claim") if row["reason"] == "its page was not found"]
    assert {row["field"] for row in rows} == {
        row["field"] for row in db.fields("claim") if row["template_page"] == 2
    }


def test_a_template_whose_adding_was_cut_short_still_gets_its_fields(
    db, office, tmp_path, monkeypatch
):
    (tmp_path / "blank.pdf").write_bytes(Form(8).blank(fillable=True))
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("docdb.fields.furnish_templates", lambda *_: 1 / 0)
        db.add_template("late", tmp_path / "blank.pdf")
    assert db.fields("late")


@pytest.mark.parametrize(
    ("stored", "script", "value"),
    [
        ("1.234", "AFNumber_Format(3, 2, 0, 0, '', true)", "1.234"),
        ("19.990000000000002", "AFNumber_Format(2, 0, 0, 0, '', true)", "19.99"),
        ("0.3333333", "AFPercent_Format(2, 0)", "33.33"),
        ("Germany", "", "Germany"),
    ],
)
def test_a_fillable_field_s_value_is_what_it_stores_and_not_how_it_shows(stored, script, value):
    widget = Widget("name", "text", (0.1, 0.1, 0.5, 0.2), "", stored, "", script)
    kind, notation = kind_of(widget)
    assert (
        widget_entry(Zone(kind, notation=notation), Box(*widget.box), [widget], "deu").value
        == value
    )
