"""Turns one file into a stored document with pending work. A child does it: it opens the file."""

from __future__ import annotations

import operator
import time
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO, Literal

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import InputError
from docdb.ingest.document_job import child_connection
from docdb.ingest.snapshot import StillWritten, snapshot
from docdb.jobs.pending import OCR_RANGE, QUICK_RANGE, Batch, Work, mark
from docdb.originals import lock_original, original_chunks, store_original
from docdb.reading.files import open_file
from docdb.reading.finding import printable
from docdb.reading.formats import CutShort, NeedsPassword

_WRITER_PAUSE = 60  # seconds for which a file that ends early is taken to be still arriving
_GROWTH_SECONDS = 600  # within which a file that gains pages is taken to be the same scan
_PATCHED_BYTES = 16  # a writer that appends a page rewrites a pointer to it

Outcome = Literal["queued", "duplicate", "waiting"]


@dataclass(frozen=True)
class Found:
    """A file as the search saw it."""

    path: str
    stamp: str
    modified: float


@dataclass(frozen=True)
class Options:
    """How one command takes files in."""

    collection: str = "default"
    language: str = "eng"
    use_ocr: bool = True
    reader: str = "tesseract"
    replace: bool = False
    password: str | None = field(default=None, repr=False)
    is_upload: bool = False  # the files are temporary copies, whose paths mean nothing

    def place_of(self, file: Found) -> str:
        """What messages call a file."""
        return printable(Path(file.path).name if self.is_upload else file.path)


@dataclass(frozen=True)
class Contents:
    """What opening a file shows: its pages, or else an error."""

    page_count: int | None = None
    is_scan: bool = False
    password: str | None = None  # only if the file needs it
    error: str | None = None
    needs_password: bool = False

    @classmethod
    def failed(cls, error: InputError) -> Contents:
        return cls(error=str(error), needs_password=isinstance(error, NeedsPassword))

    def mark_pending(self, conn: Connection, batch: Batch, document_id: int) -> None:
        """Have all pages read."""
        work = Work(document_id, range(1, (self.page_count or 0) + 1), ["layout"])
        mark(conn, work, batch, OCR_RANGE if self.is_scan else QUICK_RANGE)


def look_into(stream: BinaryIO, password: str | None) -> Contents:
    """Open a file far enough to queue it."""
    needed = None
    while True:
        try:
            with open_file(stream, needed) as pages:
                is_scan = pages[len(pages) // 2].native_side is not None
                return Contents(len(pages), is_scan, needed)
        except NeedsPassword:
            if needed or not password:
                raise
            needed = password


def take_in(address: str, options: Options, batch: Batch, file: Found) -> Outcome:
    """Store a file. A bad one is stored as failed, and then its InputError is raised."""
    conn = child_connection(address)
    try:
        with snapshot(file.path, file.stamp) as (stream, sha256):
            try:
                contents = look_into(stream, options.password)
            except InputError as error:
                if isinstance(error, CutShort) and abs(time.time() - file.modified) < _WRITER_PAUSE:
                    return "waiting"
                contents = Contents.failed(error)
            with conn.transaction():
                document_id, is_new = _store(conn, options, file, stream, sha256, contents)
                if is_new and not contents.error:
                    contents.mark_pending(conn, batch, document_id)
                _supersede(conn, options, file, document_id, stream, contents)
    except StillWritten:
        return "waiting"
    if contents.error and (is_new or options.password or options.is_upload):
        raise Recorded(contents.error)
    return "queued" if is_new else "duplicate"


class Recorded(InputError):
    """A failure that has its row in `documents` already."""


def record_refusal(conn: Connection, options: Options, file: Found, error: InputError) -> None:
    """Give a file that could not be read, or that crashed its reader, a row with no bytes."""
    with conn.transaction():
        conn.execute(query("ingest/drop_refusals"), [printable(file.path), options.collection])
        document_id = _add_document(conn, options, file, None, Contents.failed(error))
        _add_path(conn, options, document_id, file)


def _store(
    conn: Connection,
    options: Options,
    file: Found,
    stream: BinaryIO,
    sha256: str,
    contents: Contents,
) -> tuple[int, bool]:
    """The document with these bytes, and whether it is new."""
    lock_original(conn, sha256)  # two runs at once agree on who adds the document
    conn.execute(query("ingest/drop_refusals"), [printable(file.path), options.collection])
    document_id, status = conn.execute(
        "SELECT document_id, status FROM docdb_store.documents"
        " WHERE sha256 = %s AND collection = %s",
        [sha256, options.collection],
    ).fetchone() or (None, None)
    is_new = status is None or (status == "failed" and contents.password is not None)
    if is_new:
        document_id = _add_document(conn, options, file, sha256, contents)
        store_original(conn, sha256, stream)
    _add_path(conn, options, document_id, file)
    return document_id, is_new


def _add_document(
    conn: Connection, options: Options, file: Found, sha256: str | None, contents: Contents
) -> int:
    values = asdict(options) | asdict(contents)
    values |= {"name": printable(Path(file.path).name), "sha256": sha256}
    return scalar(conn, query("ingest/add_document"), values)


def _add_path(conn: Connection, options: Options, document_id: int, file: Found) -> None:
    if options.is_upload:
        return
    modified_at = datetime.fromtimestamp(file.modified, UTC)
    conn.execute(
        query("ingest/add_path"), [document_id, printable(file.path), modified_at, file.stamp]
    )


def _supersede(
    conn: Connection,
    options: Options,
    file: Found,
    document_id: int,
    stream: BinaryIO,
    contents: Contents,
) -> None:
    """Mark what this file replaces: on request all that was at its path, else its own beginnings.

    A writer that pauses between pages, or for long, can have left those in an earlier run.
    """
    path = printable(file.path)
    earlier = conn.execute(query("ingest/earlier_at_path"), [path, options.collection, document_id])
    for earlier_id, page_count, modified_at in earlier.fetchall():
        is_recent = file.modified - modified_at.timestamp() < _GROWTH_SECONDS
        may_have_grown = page_count is None or (
            is_recent and page_count < (contents.page_count or 0)
        )
        if options.replace or (may_have_grown and _begins_with(stream, conn, earlier_id)):
            conn.execute(
                "UPDATE docdb_store.document_files SET superseded_by = %s"
                " WHERE document_id = %s AND path = %s",
                [document_id, earlier_id, path],
            )


def _begins_with(stream: BinaryIO, conn: Connection, document_id: int) -> bool:
    stream.seek(0)
    differences = 0
    for old in original_chunks(conn, document_id):
        if len(new := stream.read(len(old))) < len(old):
            return False
        if old != new:
            differences += sum(map(operator.ne, old, new))
        if differences > _PATCHED_BYTES:
            return False
    return True
