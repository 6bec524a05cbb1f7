"""The routes that serve files: originals, and lists as CSV or PDFs."""

import io
import time
import zipfile
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePath
from tempfile import TemporaryDirectory
from typing import Literal
from urllib.parse import quote

import flask

from docdb.api import Database
from docdb.api.browsing.document_filter import DocumentFilter, DocumentOrder
from docdb.api.browsing.rules import RuleFilter, RuleOrder
from docdb.dashboard.web.parameters import call
from docdb.dashboard.web.request import database
from docdb.db.rows import Rows
from docdb.errors import InputError

Sheet = Literal["csv", "xlsx"]

MOST_CSV_ROWS = 100_000  # of the console's; they are held in memory

_PREDICTED = ["document_id", "name", "value", "confidence", "reasons"]
_PATIENCE = 45  # seconds; nginx gives up on an answer after 60
_LOOK_SECONDS = 0.2
_NAME_BYTES = 255  # on common file systems
_STEM_BYTES = 200  # leaves room for an id and a suffix

routes = flask.Blueprint("downloads", __name__, url_prefix="/downloads")


@routes.get("/<name>")
def download(name: str) -> flask.Response:
    makers: dict[str, Callable[..., flask.Response]] = {
        "original": _original,
        "export": _export,
        "table": _table,
        "part.pdf": _part,
        "documents.csv": _documents,
        "documents.zip": _pdfs,
        "values": _values,
        "rules.csv": _rules,
        "predictions.csv": _predictions,
        "query.csv": _query,
    }
    if name not in makers:
        raise InputError("There is no such download.")
    return call(makers[name], flask.request.args, database())


def _original(db: Database, document_id: int) -> flask.Response:
    document = db.describe_document(document_id)
    if document["sha256"] is None:
        raise InputError("This file was refused unread, so it was not stored.")
    return _attachment(document["name"], db.original(document_id), "application/octet-stream")


def _export(
    db: Database, document_id: int, kind: Literal["markdown", "json", "pdf"]
) -> flask.Response:
    name = (
        f"{_stem(db.describe_document(document_id)['name'])}.{'md' if kind == 'markdown' else kind}"
    )
    return _attachment(name, [db.export_document(document_id, kind)], "application/octet-stream")


def _table(db: Database, table_id: int, kind: Sheet = "csv") -> flask.Response:
    table = db.describe_table(table_id, most_cells=0)
    name = f"{_stem(table['name'])}-page-{table['first_page']}-table.{kind}"
    return _written(name, lambda path: db.export_tables(path, table_ids=[table["table_id"]]))


def _part(db: Database, document_id: int, part_id: int) -> flask.Response:
    for part in db.describe_parts(document_id):
        if part["part_id"] == part_id:
            stem = _stem(db.describe_document(document_id)["name"])
            pages = f"p{part['first_page']}-{part['last_page']}"
            name = " ".join(filter(None, (stem, pages, part["template"])))
            return _attachment(f"{name}.pdf", [db.part_pdf(part_id)], "application/pdf")
    raise InputError(f"There is no part {part_id}: the document has been split anew.")


def _documents(
    db: Database, wanted: DocumentFilter, order: DocumentOrder = "newest"
) -> flask.Response:
    rows = db.browse_documents(wanted, order).rows
    rows.columns.remove("page_id")
    for row in rows:
        row["templates"] = ", ".join(row["templates"])
    return _csv("documents.csv", rows)


def _pdfs(db: Database, wanted: DocumentFilter) -> flask.Response:
    files = _as_pdfs(db, db.browse_documents(wanted, "oldest").rows)
    return _attachment("documents.zip", _zipped(files), "application/zip")


def _values(
    db: Database,
    template: str | None = None,
    collection: str | None = None,
    tab: Literal["values", "items"] = "values",
    kind: Sheet = "csv",
) -> flask.Response:
    """A workbook has both the values and the line items."""
    _wait_for_reading(db)
    name = " ".join(filter(None, (collection, template)))
    if kind == "xlsx":
        return _written(
            f"{name}.xlsx", partial(db.export_fields, template=template, collection=collection)
        )
    if tab == "items":
        return _csv(f"{name} line items.csv", db.field_rows(template, collection=collection))
    return _csv(f"{name}.csv", db.field_table(template, collection))


def _rules(db: Database, run: int, wanted: RuleFilter, order: RuleOrder = "rank") -> flask.Response:
    return _csv("rules.csv", db.browse_rules(run, wanted, order)[0].rows)


def _predictions(db: Database, task: int) -> flask.Response:
    for each in db.tasks(task):
        if (each["verb"], each["status"]) == ("predict", "done"):
            return _csv("predictions.csv", Rows(each["result"], _PREDICTED))
    raise InputError("This answer is no longer kept: ask again.")


def _query(db: Database, query: str) -> flask.Response:
    rows = db.reader_sql(query, most_rows=MOST_CSV_ROWS + 1)
    if len(rows) > MOST_CSV_ROWS:
        raise InputError(f"The query gives over {MOST_CSV_ROWS:,} rows: narrow it.")
    return _csv("query.csv", rows)


def _wait_for_reading(db: Database) -> None:
    """Right after a field is saved, its column would be empty."""
    deadline = time.monotonic() + _PATIENCE
    while count := db.documents_to_update():
        if time.monotonic() > deadline:
            raise InputError(f"{count:,} documents are still being read: try again in a while.")
        time.sleep(_LOOK_SECONDS)


def _as_pdfs(db: Database, documents: Rows) -> Iterator[tuple[str, bytes]]:
    """Names and contents. A last file says which documents are missing, and why."""
    names = {each["document_id"]: each["name"] for each in documents if each["status"] == "done"}
    missing = [
        f"{each['name']}: {each['error'] or 'It has not been read yet.'}\n"
        for each in documents
        if each["document_id"] not in names
    ]
    for document_id, pdf in db.document_pdfs(list(names)):
        name = names[document_id]
        if isinstance(pdf, InputError):
            missing.append(f"{name}: {pdf}\n")
        else:
            yield f"{document_id}-{_stem(name)}.pdf", pdf
    if missing:
        yield "missing.txt", "".join(missing).encode()


class _Outlet(io.BytesIO):
    """Holds what was written since it was last emptied. zipfile then writes straight ahead."""

    def tell(self) -> int:
        raise io.UnsupportedOperation

    def emptied(self) -> bytes:
        written = self.getvalue()
        self.seek(0)
        self.truncate()
        return written


def _zipped(files: Iterable[tuple[str, bytes]]) -> Iterator[bytes]:
    outlet = _Outlet()
    with zipfile.ZipFile(outlet, "w") as archive:
        for name, content in files:
            archive.writestr(name, content)
            yield outlet.emptied()
    yield outlet.emptied()


def _csv(name: str, rows: Rows) -> flask.Response:
    # Without the mark at the start, Excel does not take it for UTF-8.
    return _attachment(name, [rows.as_csv().encode("utf-8-sig")], "text/csv")


def _written(name: str, write: Callable[[Path], object]) -> flask.Response:
    """What a verb writes to a file with this name's suffix."""
    with TemporaryDirectory() as folder:
        write(path := Path(folder, f"download{PurePath(name).suffix}"))
        return _attachment(name, [path.read_bytes()], "application/octet-stream")


def _stem(name: str) -> str:
    return plain_name(PurePath(name).stem, _STEM_BYTES)


def _attachment(name: str, content: Iterable[bytes], mimetype: str) -> flask.Response:
    disposition = f"attachment; filename*=UTF-8''{quote(plain_name(name), safe='')}"
    return flask.Response(content, headers={"Content-Disposition": disposition}, mimetype=mimetype)


def plain_name(name: str, longest: int = _NAME_BYTES) -> str:
    """A name for a file that cannot lead out of its folder."""
    name = "".join(each if each.isprintable() and each not in "/\\" else "_" for each in name)
    name = name.encode()[-longest:].decode(errors="ignore")
    return name if name.strip(". ") else "unnamed"
