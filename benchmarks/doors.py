"""Each command, its API call and each public view, at 10, 1,000 and 100,000 pages.

The two larger databases are the demo's, with its rows copied in SQL. Commands are timed whole, with
the server running. A view is asked for one document's rows or, if it has no documents, for its
first hundred; and then for its count.
"""

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmarks.dashboard.copies import fill_with_sample, multiply
from benchmarks.figure import run_command, scratch_database, seconds_of
from docdb.api import Database
from docdb.sample.office import FORMS, make_office

_SIZES = (10, 1000, 100_000)
_VIEWS = """
    SELECT table_name AS name, bool_or(column_name = 'document_id') AS has_documents
    FROM information_schema.columns WHERE table_schema = 'docdb' GROUP BY 1 ORDER BY 1
"""


def table() -> Iterator[str]:
    """Markdown, with milliseconds in its cells."""
    cells = defaultdict(list)
    for size in _SIZES:
        with scratch_database() as db, tempfile.TemporaryDirectory() as name:
            _fill(db, Path(name), size)
            for door, seconds in (*_verbs(db, Path(name)), *_views(db)):
                cells[door].append(" / ".join(f"{each * 1000:,.0f}" for each in seconds))
    yield "| Milliseconds | " + " | ".join(f"{size:,} pages" for size in _SIZES) + " |"
    yield "|---|" + "--:|" * len(_SIZES)
    for door, row in cells.items():
        yield f"| {door} | {' | '.join(row)} |"


def _fill(db: Database, folder: Path, size: int) -> None:
    if size > _SIZES[0]:
        fill_with_sample(db, folder)
        multiply(db, pages=size, rules=size)
        return
    office = make_office(folder)
    db.import_templates(office.examples)
    db.ingest(sorted(office.papers.iterdir())[:2], collection="papers")
    db.ingest(sorted(office.scans.iterdir())[:2], collection="scans")
    db.mine("papers")


def _verbs(db: Database, folder: Path) -> Iterator[tuple[str, tuple[float, float]]]:
    scan, form, csv = str(folder / "scans/scan-001.jpg"), FORMS[0].name, str(folder / "out.csv")
    one = "name = 'paper-001.pdf'"
    doors: dict[str, tuple[list[str], Callable[[], object]]] = {
        "sql": (["SELECT 1"], lambda: db.sql("SELECT 1")),
        "status": ([], db.status),
        "classify": ([scan], lambda: db.classify(scan)),
        "template list": ([], db.templates),
        "part list": (["--template", form], lambda: db.parts(form)),
        "field export": ([form, csv], lambda: db.field_table(form)),
        "field values": (["--status=unreadable"], lambda: db.field_values(status="unreadable")),
        "labels list": ([], db.labels),
        "search": (["membrane"], lambda: db.search("membrane")),
        "rules": (["--limit=20"], lambda: db.rules(limit=20)),
        "facts": ([], lambda: list(db.facts())),
        "compare": (["--where", one], lambda: db.compare(where=one)),
        "reprocess": (["paper-001.pdf"], lambda: db.reprocess("paper-001.pdf")),
        "retry": ([], db.retry),
    }
    for name, (arguments, call) in doors.items():
        command, _ = run_command(db, *name.split(), *arguments)
        yield f"`{name}`: command / API", (command, seconds_of(call))
    command, _ = run_command(db, "delete", "paper-000.pdf")
    yield "`delete`: command / API", (command, seconds_of(lambda: db.delete("scan-002.jpg")))


def _views(db: Database) -> Iterator[tuple[str, tuple[float, float]]]:
    def seconds(query: str) -> float:
        return seconds_of(lambda: db.sql(query))

    last = db.sql("SELECT max(document_id) FROM documents")[0]["max"]
    for view in db.sql(_VIEWS):
        name = view["name"]
        some = f"WHERE document_id = {last}" if view["has_documents"] else "LIMIT 100"
        times = seconds(f"SELECT * FROM {name} {some}"), seconds(f"SELECT count(*) FROM {name}")
        yield f"View `{name}`: some rows / count", times
