"""One small office, ingested once: a batch of scans, and a born-digital filing."""

from dataclasses import dataclass

import numpy as np
import pytest

from docdb.sample.forms import Form
from docdb.sample.forms_invoices import invoice, letter
from docdb.sample.scanning import Scanner


@dataclass(frozen=True)
class Office:
    """batch.tif has: `first` (2 pages), a blank back, a letter, page 1 of `second`, and `bill`."""

    form = Form(3, page_count=2)
    first = form.fill(1, handwriting=0.2, stamps=0)
    second = form.fill(2, stamps=0)
    bill = invoice(1, 2)


@pytest.fixture(scope="session")
def office():
    return Office()


@pytest.fixture(scope="session")
def _ingested(make_database, tmp_path_factory, office):
    folder = tmp_path_factory.mktemp("office")
    db = make_database()
    for name, pdf in ("claim", office.form.blank(fillable=True)), ("bill", invoice(1, 0).pdf):
        (folder / "example.pdf").write_bytes(pdf)
        db.add_template(name, folder / "example.pdf")
    scanner = Scanner(dpi=200, skew=1.2, shift=(0.01, -0.01), turn=180, blur=0.5, noise=3)
    pages = scanner.scan(office.first.pdf)
    pages += [np.full_like(pages[0], 255), *scanner.scan(letter(1))]
    pages += scanner.scan(office.second.pdf)[:1] + scanner.scan(office.bill.pdf)
    db.ingest(scanner.save(pages, folder / "batch.tif"), workers=1)
    (folder / "digital.pdf").write_bytes(office.second.pdf)
    db.ingest(folder / "digital.pdf", collection="digital", workers=1)
    return db


@pytest.fixture
def db(make_database, _ingested):
    with make_database(like=_ingested) as db:
        yield db


@pytest.fixture
def page_id(db):
    """`page_id(5)` is the id of the batch's fifth page."""
    rows = db.sql("SELECT page_id FROM pages WHERE document_id = 1 ORDER BY page_number")
    return lambda number: rows[number - 1]["page_id"]
