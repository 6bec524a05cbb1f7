"""Pictures, downloads and uploads."""

import csv
import io
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from docdb.dashboard.server import Server
from docdb.dashboard.web.downloads import plain_name
from docdb.dashboard.web.rendering import Cache
from docdb.originals import upright_image
from docdb.reading.files import open_file
from tests.dashboard.office import FILING, FORM, MARKUP, answer, client, document_id
from tests.files import pdf_bytes, write


def grey(response, size=None):
    image = Image.open(io.BytesIO(response.data)).convert("L")
    return np.asarray(image.resize(size, Image.Resampling.BOX) if size else image, float)


def table(response):
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


@pytest.fixture
def visitor(db):
    """Of a dashboard on `db`, which the test may change."""
    with Server(db, port=0) as server:
        yield client(server)


def test_a_picture_is_the_page_as_its_boxes_see_it_even_after_a_turn(db, visitor):
    address = "/images/pages/2?size=thumbnail"
    first = visitor.get(address)
    assert visitor.get(address, headers={"If-None-Match": first.headers["ETag"]}).status_code == 304
    db.connection.execute("UPDATE docdb_store.pages SET rotation = 90 WHERE page_id = 2")
    turned = visitor.get(address, headers={"If-None-Match": first.headers["ETag"]})
    assert np.abs(grey(turned) - upright_image(db.connection, 2, 400)).mean() < 5


def test_the_reference_lies_on_the_page(office, dashboard):
    address = f"/images/pages/{answer(office, 'handwritten.png')['page_id']}"
    page, reference = (
        grey(client(dashboard).get(each), (200, 280)) for each in (address, f"{address}/reference")
    )
    assert np.corrcoef(page.ravel(), reference.ravel())[0, 1] > 0.8


def test_a_page_that_does_not_decode_fails_alone(db, visitor):
    sql = "UPDATE docdb_store.originals SET bytes = 'junk' WHERE sha256 = %s"
    db.connection.execute(sql, [db.describe_page(1)["sha256"]])
    other = answer(db, "filing.pdf")["page_id"]
    statuses = [
        visitor.get(f"/images/pages/{each}?size=thumbnail").status_code for each in (other, 1)
    ]
    assert statuses == [200, 404]
    assert visitor.get(f"/images/pages/{other}?size=preview").status_code == 200


def test_the_cache_forgets_what_was_not_asked_for_longest():
    cache, made = Cache(most_bytes=20), []
    for key in "abacab":
        cache.get(key, lambda key=key: made.append(key) or b"ten bytes.")
    assert made == ["a", "b", "c", "b"]


def test_an_original_is_only_ever_an_attachment(office, dashboard):
    answer = client(dashboard).get(
        f"/downloads/original?document_id={document_id(office, 'filing.pdf')}"
    )
    assert answer.data == FILING.pdf
    assert answer.mimetype == "application/octet-stream"
    assert answer.headers["Content-Disposition"] == "attachment; filename*=UTF-8''filing.pdf"


def test_a_filtered_list_is_exported_as_csv_in_which_no_name_runs(dashboard):
    rows = table(client(dashboard).get("/downloads/documents.csv?words=harbour+sheet"))
    assert [row["name"] for row in rows] == [f"'={MARKUP}.pdf"]
    assert len(table(client(dashboard).get(f"/downloads/values?template={FORM.name}"))) == 2


def test_a_filtered_list_is_exported_as_pdfs_with_a_note_of_those_that_are_missing(
    office, dashboard
):
    archive = zipfile.ZipFile(
        io.BytesIO(client(dashboard).get("/downloads/documents.zip?words=broken").data)
    )
    assert archive.read("missing.txt").startswith(b"broken.pdf: ")
    archive = zipfile.ZipFile(
        io.BytesIO(client(dashboard).get("/downloads/documents.zip?words=yearless").data)
    )
    assert archive.namelist() == [f"{document_id(office, 'yearless.png')}-yearless.pdf"]
    pdf = archive.read(archive.namelist()[0])
    with open_file(io.BytesIO(pdf)) as pages:
        assert pdf.startswith(b"%PDF") and len(pages) == 1


def test_a_result_too_long_for_csv_is_refused_and_not_cut(dashboard):
    answer = client(dashboard).get("/downloads/query.csv?query=SELECT generate_series(0, 100000)")
    assert "over 100,000 rows" in answer.text and answer.status_code >= 400


@given(st.text() | st.sampled_from(["..", "../../x", "a\\b", "é" * 300, "\udcff"]))
def test_a_downloads_name_stays_in_its_folder(name):
    plain = plain_name(name)
    assert plain.strip(". ") and not {"/", "\\", "\0"} & set(plain) and len(plain.encode()) <= 255


@pytest.mark.parametrize("name", ["Résumé (final).PDF", MARKUP])
def test_an_ordinary_name_is_kept(name):
    assert plain_name(name) == name


def test_no_picture_outlives_its_document_or_a_restore(db, visitor, tmp_path):
    db.backup(backup := tmp_path / "backup")
    pictures = []
    for text in ("A short note", "Quite another and far longer note than that"):
        db.ingest(write(tmp_path / "note.pdf", pdf_bytes(text)), workers=1)
        [page_id] = db.page_ids(document_id(db, "note.pdf"))
        pictures.append((page_id, visitor.get(f"/images/pages/{page_id}?size=thumbnail")))
        if len(pictures) == 1:
            db.restore(backup, replace=True)
    (first_id, first), (page_id, second) = pictures
    assert first_id == page_id and first.data != second.data
    db.delete("note.pdf")
    known = {"If-None-Match": second.headers["ETag"]}
    assert visitor.get(f"/images/pages/{page_id}?size=thumbnail", headers=known).status_code == 404
