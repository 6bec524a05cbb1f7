"""Runs all of docdb on a generated sample, in a database of its own."""

import logging
import shlex
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from docdb.api import Database
from docdb.db.rows import Rows
from docdb.sample.office import INVOICES, Office, make_office

QUERIES = (
    "SELECT name, page_number, c.status, c.template, confidence"
    " FROM classifications c JOIN documents USING (document_id) WHERE collection = 'scans'",
    "SELECT name, value, confidence"
    " FROM field_values JOIN documents USING (document_id) WHERE field = 'total'",
    "SELECT sentence, document_count, confidence FROM latest_rules ORDER BY rank LIMIT 8",
)

logger = logging.getLogger(__name__)


@contextmanager
def fresh_demo(users_home: Path) -> Iterator[tuple[Database, Office]]:
    """The sample in a new database, in place of the last demo's. Its server stops afterwards."""
    home = users_home / "docdb-demo"
    with Database(home=home) as db:
        db.stop()
        shutil.rmtree(home, ignore_errors=True)
        try:
            db.setup()
            logger.info("Generating forms and papers in %s.", home / "sample")
            office = make_office(home / "sample")
            logger.info("Learning templates from their examples.")
            db.import_templates(office.examples)
            db.add_field(INVOICES, "total", "number", beside="Total due")
            logger.info("Ingesting the scans and the papers.")
            db.ingest(office.scans, collection="scans")
            db.ingest(office.papers, collection="papers")
            db.decide(db.waiting_pages("unknown", "papers"), None)  # papers are no forms
            db.discover("scans")
            logger.info("Mining rules.")
            db.import_properties(office.properties)
            db.mine("papers", name="journal")
            yield db, office
        finally:
            db.stop()


def findings(db: Database, office: Office) -> Iterator[tuple[str, Rows]]:
    """What docdb has found in the sample, each part under its heading."""
    answers = db.sql(QUERIES[0] + " ORDER BY name, page_number")
    right = sum(office.truth[row["name"], row["page_number"]] == row["template"] for row in answers)
    yield f"Scanned pages: {right} of {len(office.truth)} have the right template, or none", answers
    yield "Totals read from the invoices", db.sql(QUERIES[1])
    yield "The leading rules of the papers", db.sql(QUERIES[2])
    yield "Papers that break them", db.check(collection="papers")
    yield (
        "What tells invited papers from submitted ones",
        db.contrast("track", collection="papers", limit=2),
    )


def commands_to_try(db: Database) -> list[str]:
    """Shell commands that query the demo's database."""
    return [f'docdb --home {shlex.quote(str(db.home))} sql "{query}"' for query in QUERIES]
