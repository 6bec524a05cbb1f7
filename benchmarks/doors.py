"""Each command, its API call and each public view, at 10, 1,000 and 100,000 pages.

The two larger databases are the demo's, with its rows copied in SQL. Commands are timed whole, with
the server running. A view is asked for one document's rows or, if it has no documents, for its
first hundred; and then for its count.

A change that has stored pages read again, such as a new field, takes as long as reading them. For
those the time is that of the change alone, with `wait=False`, as the dashboard makes it.
"""

import re
import shlex
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir
from functools import partial
from pathlib import Path

from benchmarks.dashboard.copies import add_bills, fill_with_sample, multiply
from benchmarks.figure import run_command, scratch_database, seconds_of
from docdb.api import Database
from docdb.sample.forms import Form
from docdb.sample.office import FORMS, make_office

Call = Callable[[], object]
Timing = tuple[str, tuple[float, ...]]

_SIZES = (10, 1000, 100_000)
_FORM = FORMS[0].name
_PAPER = "paper-001.pdf"
_LONG = (  # beside these, starting a command is nothing
    "field assert 'total >= 0' --collection bills",
    "labels train --collection papers",
    "template add new new.pdf",
    "template remove new",
    "backup out.backup",
    "restore out.backup --replace",
)
_VIEWS = """
    SELECT table_name AS name, bool_or(column_name = 'document_id') AS has_documents
    FROM information_schema.columns WHERE table_schema = 'docdb' GROUP BY 1 ORDER BY 1
"""


def table() -> Iterator[str]:
    """Markdown, with milliseconds in its cells."""
    cells = defaultdict(list)
    for size in _SIZES:
        for door, seconds in timings(size):
            cells[door].append(" / ".join(f"{each * 1000:,.0f}" for each in seconds))
    yield "| Milliseconds | " + " | ".join(f"{size:,} pages" for size in _SIZES) + " |"
    yield "|---|" + "--:|" * len(_SIZES)
    for door, row in cells.items():
        yield f"| {door} | {' | '.join(row)} |"


def timings(size: int) -> Iterator[Timing]:
    with scratch_database() as db, tempfile.TemporaryDirectory() as name, chdir(name):
        _fill(db, size)
        yield from _views(db)
        for line, call in (_reading(db) | _changing(db)).items():
            command, _ = run_command(db, *shlex.split(line))
            name = re.sub(r" \d+ ", " N ", line)  # an id differs from size to size
            yield f"`{name}`: command / API", (command, seconds_of(call))
        for line in _LONG:
            yield f"`{line}`", (run_command(db, *shlex.split(line))[0],)
        for change, call in _queueing(db).items():
            yield f"{change}, without waiting", (seconds_of(call),)


def _fill(db: Database, size: int) -> None:
    Path("new.pdf").write_bytes(Form(8).blank(fillable=True))
    if size > _SIZES[0]:
        fill_with_sample(db, Path())
        multiply(db, pages=size, rules=size)
        return
    office = make_office(Path())
    db.import_templates(office.examples)
    db.ingest(sorted(office.papers.iterdir())[:3], collection="papers")
    db.ingest(sorted(office.scans.iterdir())[:2], collection="scans")
    add_bills(db, Path(), 2)
    db.mine("papers")


def _reading(db: Database) -> dict[str, Call]:
    """Each command line, with the call that does the same."""
    scan, one = "scans/scan-001.jpg", f"name = '{_PAPER}'"
    return {
        "sql 'SELECT 1'": partial(db.sql, "SELECT 1"),
        "status": db.status,
        "ingest scans/scan-001.jpg --collection scans": partial(
            db.ingest, scan, collection="scans"
        ),
        f"classify {scan}": partial(db.classify, scan),
        "template list": db.templates,
        f"part list --template {_FORM}": partial(db.parts, _FORM),
        f"field export {_FORM} out.csv": partial(db.export_fields, "out.csv", _FORM),
        "field export --collection bills --output out.xlsx": partial(
            db.export_fields, "out.xlsx", collection="bills"
        ),
        "field rows --collection bills": partial(db.field_rows, collection="bills"),
        "field values --status unreadable": partial(db.field_values, status="unreadable"),
        "labels list": db.labels,
        "table list": db.tables,
        "table export bill-0.pdf": partial(db.table_grids, "bill-0.pdf"),
        f"export {_PAPER}": partial(db.markdown, _PAPER),
        "search membrane": partial(db.search, "membrane"),
        "rules --limit 20": partial(db.rules, limit=20),
        "facts": lambda: list(db.facts()),
        f'compare --where "{one}"': partial(db.compare, where=one),
        "check --collection bills": partial(db.check, collection="bills"),
        "property list": db.properties,
        "changes": db.changes,
    }


def _changing(db: Database) -> dict[str, Call]:
    """Each command line, with a call that does as much."""
    [first, second] = db.sql(
        "SELECT block_id FROM blocks JOIN documents USING (document_id)"
        " WHERE name IN ('paper-001.pdf', 'paper-002.pdf') AND label = 'title'"
    )
    return {
        f"reprocess {_PAPER}": partial(db.reprocess, _PAPER),
        "property import papers.csv": partial(db.import_properties, "papers.csv"),
        f"labels set {first['block_id']} caption": partial(
            db.correct_label, second["block_id"], "caption"
        ),
        "field rename number code --collection bills": partial(
            db.rename_field, None, "code", "number", collection="bills"
        ),
        f"template rename {_FORM} renamed": partial(db.rename_template, "renamed", _FORM),
        "delete paper-000.pdf": partial(db.delete, "scan-002.jpg"),
    }


def _queueing(db: Database) -> dict[str, Call]:
    return {
        "`add_field`": partial(db.add_field, _FORM, "new", box=(0.1, 0.1, 0.5, 0.2), wait=False),
        "`learn_fields`": partial(
            db.learn_fields, collection="scans", preset="invoice", wait=False
        ),
    }


def _views(db: Database) -> Iterator[Timing]:
    def seconds(query: str) -> float:
        return seconds_of(lambda: db.sql(query))

    last = db.sql("SELECT max(document_id) FROM documents")[0]["max"]
    for view in db.sql(_VIEWS):
        name = view["name"]
        some = f"WHERE document_id = {last}" if view["has_documents"] else "LIMIT 100"
        times = seconds(f"SELECT * FROM {name} {some}"), seconds(f"SELECT count(*) FROM {name}")
        yield f"View `{name}`: some rows / count", times
