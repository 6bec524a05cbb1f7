"""Keeps a small database of this version for the tests of later ones. Run it at each release."""

import json
import lzma
import subprocess
import tempfile
from importlib.metadata import version
from pathlib import Path

import docdb
from docdb.db import programs
from docdb.db.queries import column
from docdb.sample.forms import Form
from docdb.sample.forms_invoices import invoice
from docdb.sample.papers import make_paper
from docdb.sample.papers_style import JOURNAL
from docdb.sample.scanning import Scanner
from tests.processes import start, wait_until

FOLDER = Path(__file__).parent
FORM = Form(1)
UNFINISHED = "SELECT name FROM docdb_store.documents WHERE status <> 'done'"


def fill(db, folder):
    """One of everything that a user can make or correct, and jobs that wait."""
    (folder / "blank.pdf").write_bytes(FORM.blank(fillable=True))
    db.add_template("request", folder / "blank.pdf")
    db.ingest(Scanner(fax=True, dpi=200).scan_to(FORM.fill(0).pdf, folder / "scan.tif"))
    db.ingest([make_paper(seed, JOURNAL, sections=2).save(folder) for seed in range(2)])
    db.decide([2], None)
    field = db.sql("SELECT field FROM field_values WHERE kind = 'text' ORDER BY field LIMIT 1")
    db.correct_value(1, field[0]["field"], "Corrected")
    authors = db.sql("SELECT block_id FROM blocks WHERE label = 'author' ORDER BY block_id")
    db.correct_label(authors[0]["block_id"], "affiliation")
    db.train_labels()
    db.sql("CREATE VIEW is_long AS SELECT block_id FROM blocks WHERE length(text) > 99", write=True)
    db.mine(targets=["paragraph"], max_literals=3, min_support=0.6)
    fill_bills(db, folder)
    db.add_user("Ann")
    db.pin_run(db.runs()[0]["run_id"])
    (folder / "spare.pdf").write_bytes(Form(3).blank(fillable=True))
    db.add_template("spare", folder / "spare.pdf")
    db.remove_template("spare")  # which is kept for undo
    db.add_field("request", "not waited for", box=(0.1, 0.1, 0.5, 0.2), wait=False)
    waiting = make_paper(2, JOURNAL, sections=2).save(folder)
    with db.another() as other, other.connection.transaction():
        other.connection.execute("LOCK docdb_store.pages")
        command = start("--url", db.url(), "ingest", waiting)
        wait_until(lambda: column(db.connection, UNFINISHED))
        command.kill()
        command.communicate()


def fill_bills(db, folder):
    (bill := folder / "bill.pdf").write_bytes(invoice(0, 0).pdf)
    db.ingest(bill, collection="bills")
    db.learn_fields(collection="bills", preset="invoice")
    db.assert_fields("total < 0", collection="bills")
    [seller] = db.field_values(field="seller", collection="bills")
    db.correct_value(seller["page_id"], "seller", "Corrected")
    (properties := folder / "bills.csv").write_text("file,paid\nbill.pdf,yes\n")
    db.import_properties(properties)


def public_rows(db):
    """Every public view's rows, as JSON gives them."""
    views = column(
        db.connection,
        "SELECT schemaname || '.' || viewname FROM pg_views"
        " WHERE schemaname IN ('docdb', 'docdb_fields', 'docdb_collections', 'docdb_user')",
    )
    db.sql("SET TIME ZONE 'UTC'", write=True)
    return {view: json.loads(db.sql(f"TABLE {view}").as_json()) for view in views}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name, docdb.connect(home=Path(name, "home")) as db:
        try:
            fill(db, Path(name))
            pg_dump = programs.fetch("postgresql") / "bin/pg_dump"
            options = ["--schema=docdb*", "-O", "-x", db.url()]
            dump = subprocess.check_output([pg_dump, *options], text=True)
            kept = json.dumps({"dump": dump, "rows": public_rows(db)}).encode()
            (FOLDER / f"{version('docdb')}.json.xz").write_bytes(lzma.compress(kept))
        finally:
            db.stop()
