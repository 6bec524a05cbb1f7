import io
from pathlib import Path

import numpy as np
import pytest
from reportlab.pdfgen.canvas import Canvas

from docdb.errors import InputError
from docdb.reading.files import open_file
from docdb.reading.pdf_content import PdfContent
from docdb.reading.pdf_writing import as_pdf
from docdb.reading.pose import Pose
from docdb.text import ocr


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
    assert spans(db) == [(1, 5, "claim", True), (6, 6, "bill", True)]
    db.undo_decision(decision, wait=False)
    assert db.parts() == before


def test_parts_follow_templates_that_go_and_come(db, page_id):
    db.remove_template("bill")
    assert spans(db) == [(1, 4, "claim", True), (5, 6, "claim", False)]
    db.add_template_from_pages("letter", [page_id(4)])
    assert spans(db) == [(1, 3, "claim", True), (4, 4, "letter", True), (5, 6, "claim", False)]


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
        assert office.form.title in ocr.read(np.ascontiguousarray(pages[0].grey(1600)[:250])).text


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
