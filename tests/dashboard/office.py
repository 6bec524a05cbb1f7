"""A small office: twin forms, a form that nobody registered, papers, and files that fail."""

import threading
from contextlib import contextmanager

from werkzeug.test import Client

from docdb.sample.forms import Form
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from docdb.sample.scanning import Scanner
from tests.files import pdf_bytes, write

FORM, TWIN, UNREGISTERED = Form(1), Form(1, edition=2025), Form(4)
FILING = FORM.fill(1, stamps=0)
HANDWRITTEN = FORM.fill(2, handwriting=0.15, stamps=0)
MARKUP = "<img src=x onerror=alert(1)>"
PAPERS = 6


def fill(db, folder):
    for form in (FORM, TWIN):
        write(folder / "forms" / f"{form.name}.pdf", form.blank(fillable=True))
    db.import_templates(folder / "forms", workers=1)
    for seed in range(PAPERS):
        write(folder / "papers" / f"paper-{seed}.pdf", make_paper(seed, JOURNAL, sections=2).pdf)
    scans = folder / "scans"
    write(scans / "filing.pdf", FILING.pdf)
    write(scans / "broken.pdf", b"%PDF-1.4 and nothing else")
    write(scans / f"={MARKUP}.pdf", pdf_bytes(f"Harbour {MARKUP} records"))
    Scanner(dpi=200).scan_to(HANDWRITTEN.pdf, scans / "handwritten.png")
    Scanner().save([_without_the_year(FORM.fill(3, stamps=0).pdf)], scans / "yearless.png")
    for seed in range(3):
        write(scans / f"unregistered-{seed}.pdf", UNREGISTERED.fill(seed, stamps=0).pdf)
    db.ingest(folder / "papers", collection="papers", workers=1)
    db.ingest(scans, collection="scans", ocr=False, workers=1)
    db.mine("papers")


@contextmanager
def serving(server):
    """Runs a dashboard in a thread, and waits for it to end, and with it its tasks' children."""
    thread = threading.Thread(target=server.run, daemon=True)
    with server:
        thread.start()
        yield server
    thread.join()


def client(dashboard, right="edit"):
    """One that has come in with a right's token, or with none."""
    visitor = Client(dashboard.guard)
    if right:
        visitor.get(f"/?token={dashboard.tokens[right]}")
    return visitor


def document_id(db, name):
    return db.sql("SELECT document_id FROM documents WHERE name = %s", [name])[0]["document_id"]


def answer(db, name):
    """The classification of a document's first page."""
    sql = "SELECT * FROM classifications WHERE document_id = %s AND page_number = 1"
    return db.sql(sql, [document_id(db, name)])[0]


def _without_the_year(pdf):
    """All in which the twins differ is painted out."""
    scanner = Scanner()
    [page], [one], [other] = map(scanner.render, (pdf, FORM.blank(), TWIN.blank()))
    rows, columns = (one != other).reshape(*page.shape[:2], -1).any(axis=2).nonzero()
    for row, column in zip(rows, columns, strict=True):
        page[row - 8 : row + 8, column - 8 : column + 8] = 255
    return page
