"""Brings finished documents' parts and values up to date with templates, fields and decisions."""

from functools import partial

from docdb.db.connection import Connection
from docdb.db.queries import query, scalar
from docdb.ingest import queue
from docdb.ingest.queue import Batch

_DOCUMENTS_A_TRANSACTION = 200  # which are locked meanwhile


def settle_documents(conn: Connection, batch: Batch) -> bool:
    """Split the marked documents again, and queue what they lack. Says whether they lack any."""
    has_queued = False
    while scalar(conn, "SELECT EXISTS (SELECT FROM docdb_store.unsettled)"):
        with conn.transaction():
            taken = conn.execute(query("fields/take_unsettled"), [_DOCUMENTS_A_TRANSACTION])
            for document_id, is_finished in taken.fetchall():
                has_queued |= is_finished and _settle(conn, batch, document_id)
    return has_queued


def split_document(conn: Connection, document_id: int) -> None:
    # NumPy and OpenCV, which an idle run can do without.
    from docdb.layout.storing import load_words
    from docdb.parts.storing import store_parts

    store_parts(conn, document_id, partial(load_words, conn))


def _settle(conn: Connection, batch: Batch, document_id: int) -> bool:
    from docdb.fields.storing import due_fields, due_pages

    split_document(conn, document_id)
    pages = [due.page_number for due in due_pages(conn, document_id)]
    if not pages and not due_fields(conn, document_id):
        return False
    batch.add(conn, document_id, pages, [queue.MISSING_VALUES], queue.QUICK_RANGE)
    return True
