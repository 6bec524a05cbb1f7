import io
from pathlib import Path

import pytest
from reportlab.pdfgen.canvas import Canvas

import docdb
from docdb.errors import DocdbError, InputError
from docdb.layout.analysis import analyse_page
from docdb.reading.files import open_file
from docdb.reading.pdf.content import PdfContent
from docdb.reading.pdf.writing import as_pdf
from docdb.reading.pose import Pose


def spans(db):
    rows = db.parts(collection="default")
    return [
        (row["first_page"], row["last_page"], row["template"], row["is_complete"]) for row in rows
    ]


def test_a_batch_is_split_into_its_forms(db):
    assert spans(db) == [(1, 4, "claim", True), (5, 5, "claim", False), (6, 6, "bill", True)]


def test_parts_follow_a_decision_at_once_and_keep_their_ids(db, page_id):
    before = db.parts()
    decision = db.decide([page_id(5)], None, wait=False)
    assert spans(db) == [(1, 4, "claim", True), (5, 5, None, None), (6, 6, "bill", True)]
    db.undo_decision(decision, wait=False)
    assert db.parts() == before


def test_parts_follow_templates_that_go_and_come(db, page_id):
    db.remove_template("bill")
    assert spans(db) == [(1, 4, "claim", True), (5, 5, "claim", False), (6, 6, None, None)]
    db.add_template_from_pages("letter", [page_id(4)])
    assert spans(db) == [
        (1, 3, "claim", True),
        (4, 4, "letter", True),
        (5, 5, "claim", False),
        (6, 6, None, None),
    ]


def test_a_split_and_a_join_outlast_reprocessing_until_they_are_undone(db, cli):
    before = spans(db)
    message = cli("part", "split", "batch.tif", 4).stderr
    split = db.changes()[0]["change_id"]
    assert f"`docdb undo {split}`" in message
    join = db.join_part(1, 6)
    db.reprocess(1, steps=["forms"], workers=1)
    assert [span[:2] for span in spans(db)] == [(1, 3), (4, 4), (5, 6)]
    db.undo(join)
    assert cli("undo", split).exit_code == 0
    assert spans(db) == before


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("split batch.tif 1", "Page 1 always"),
        ("join batch.tif 7", "has no page 7"),
        ("split typo.tif 2", "No document"),
        ("list --collection typo", "no collection"),
    ],
)
def test_what_cannot_be_mended_is_refused(cli, line, message):
    result = cli("part", *line.split())
    assert result.exit_code and message in result.stderr


def test_an_export_makes_no_database(tmp_path):
    with pytest.raises(DocdbError), docdb.connect(home=tmp_path / "home") as missing:
        missing.export_parts(tmp_path / "out")
    assert not list(tmp_path.iterdir())


def test_parts_are_exported_upright_into_a_folder_a_template(db, office, tmp_path):
    db.rename_template("bill", "../bills")
    files = [Path(row["file"]) for row in db.export_parts(tmp_path / "out", workers=1)]
    assert sorted(files) == sorted(tmp_path.rglob("*.pdf"))
    assert [str(file.relative_to(tmp_path / "out")) for file in files] == [
        "claim/batch_1_p0001-0004.pdf",
        "claim/batch_1_p0005-0005.pdf",
        "_._bills/batch_1_p0006-0006.pdf",
        "claim/digital_2_p0001-0002.pdf",
    ]
    with open_file(files[0]) as pages:
        assert len(pages) == 4
        assert office.form.title in " ".join(analyse_page(pages[0], rotation=0).words.texts)


def test_an_export_names_the_earlier_files_that_are_no_longer_parts(db, cli, tmp_path):
    export = "part", "export", tmp_path, "--workers", 1
    assert "earlier export" not in cli(*export).stderr
    db.split_part(1, 4)
    message = cli(*export, "--template", "bill").stderr
    assert message.count(".pdf") == 1 and "claim/batch_1_p0001-0004.pdf" in message
    assert (tmp_path / "claim" / "batch_1_p0001-0004.pdf").exists()


def test_a_pdf_s_pages_keep_their_text(db, office):
    with open_file(io.BytesIO(db.part_pdf(db.parts(collection="digital")[0]["part_id"]))) as pages:
        assert office.form.title in " ".join(PdfContent(pages[0]).words(Pose()).texts)


def test_each_document_gets_its_pdf_or_its_error(db):
    (_, pdf), (_, error) = db.document_pdfs([2, 99])
    assert pdf.startswith(b"%PDF") and "no document 99" in str(error)


def test_one_document_gives_all_its_pages_or_raises(db):
    with open_file(io.BytesIO(db.document_pdf(2))) as pages:
        assert len(pages) == 2
    with pytest.raises(InputError, match="no document 99"):
        db.document_pdf(99)


def test_what_is_typed_into_form_fields_shows_in_a_copy():
    stream = io.BytesIO()
    canvas = Canvas(stream)
    canvas.acroForm.textfield(name="tenant", value="Ada Lund", x=60, y=700)
    canvas.showPage()
    canvas.save()
    with open_file(stream) as pages:
        copy = as_pdf([(pages[0], 0)])
    with open_file(io.BytesIO(copy)) as pages:
        assert PdfContent(pages[0]).words(Pose()).texts == ["Ada", "Lund"]
