"""The original bytes of documents, kept in PostgreSQL in chunks and keyed by their hash."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from tempfile import TemporaryFile
from typing import TYPE_CHECKING, BinaryIO

from docdb import reading
from docdb.children import heartbeat
from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.errors import InputError
from docdb.reading.files import open_file

if TYPE_CHECKING:
    import numpy as np

    from docdb.reading.page import Page

_CHUNK = 1 << 20  # bytes: bounds the memory of both ends


def store_original(conn: Connection, sha256: str, stream: BinaryIO) -> None:
    """Keep the bytes, unless they are there. Call it in the transaction that adds the document."""
    lock_original(conn, sha256)
    if scalar(conn, "SELECT true FROM docdb_store.originals WHERE sha256 = %s LIMIT 1", [sha256]):
        return
    stream.seek(0)
    for position, chunk in enumerate(iter(lambda: stream.read(_CHUNK), b"")):
        conn.execute(
            "INSERT INTO docdb_store.originals VALUES (%s, %s, %b)", [sha256, position, chunk]
        )
        heartbeat()


def lock_original(conn: Connection, sha256: str) -> None:
    """Make others who add or drop the same bytes wait for the end of this transaction."""
    conn.execute("SELECT pg_advisory_xact_lock_shared(hashtext('docdb originals'))")
    conn.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [sha256])


def drop_unused_originals(conn: Connection, hashes: Iterable[str]) -> None:
    """Remove those of these originals that no document has any more."""
    # One lock for all: a lock for each of 100,000 would exhaust the server's table of locks.
    conn.execute("SELECT pg_advisory_xact_lock(hashtext('docdb originals'))")
    conn.execute(query("ingest/drop_unused_originals"), [list(hashes)])


def original_chunks(conn: Connection, document_id: int) -> Iterator[bytes]:
    """A document's bytes, a piece at a time."""
    position = 0
    while row := conn.execute(
        query("ingest/original_chunk"), [document_id, position], binary=True
    ).fetchone():
        yield row[0]
        position += 1
        heartbeat()


@contextmanager
def open_document(conn: Connection, document_id: int) -> Iterator[Sequence[Page]]:
    """The pages of a stored document, as its file declares them."""
    found = conn.execute(
        "SELECT password FROM docdb_store.documents WHERE document_id = %s", [document_id]
    ).fetchone()
    if found is None:
        raise InputError(f"There is no document {document_id}.")
    with TemporaryFile() as stream:
        stream.writelines(original_chunks(conn, document_id))
        stream.flush()
        with open_file(stream, found[0]) as pages:
            yield pages


def upright_image(conn: Connection, page_id: int, side: int, *, colour: bool = False) -> np.ndarray:
    """A stored page as its boxes see it, `side` pixels on its longest side."""
    found = conn.execute(
        "SELECT document_id, page_number, rotation, skew FROM docdb_store.pages WHERE page_id = %s",
        [page_id],
    ).fetchone()
    if found is None:
        raise InputError(f"There is no page {page_id}.")
    document_id, number, rotation, skew = found
    with open_document(conn, document_id) as pages:
        page = pages[number - 1]
        return reading.Pose(rotation, skew).apply(page.colour(side) if colour else page.grey(side))
