"""Reads stored documents again, from their originals: after a failure, or with new settings."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from functools import partial
from tempfile import TemporaryFile

from docdb.children import Children
from docdb.db.connection import Connection, address_of, shared_connection
from docdb.db.queries import query
from docdb.errors import InputError
from docdb.ingest import queue
from docdb.ingest.intake import look_into
from docdb.ingest.queue import Batch
from docdb.ingest.refresh import settle_documents
from docdb.ingest.tally import Tally
from docdb.ingest.worker import Worker
from docdb.originals import original_chunks


def reopen(
    conn: Connection,
    children: Children,
    document_ids: Sequence[int],
    password: str | None,
    batch: Batch,
    tally: Tally,
) -> None:
    """Queue failed documents again, if their stored bytes open now."""
    function = partial(_reopen, address_of(conn), password, batch)
    for document_id, error in children.map(function, document_ids):
        if isinstance(error, InputError):
            for (name,) in conn.execute(query("ingest/mark_failed"), [str(error), document_id]):
                tally.fail(name, error)


def _reopen(address: str, password: str | None, batch: Batch, document_id: int) -> None:
    conn = shared_connection(address)
    with TemporaryFile() as stream, conn.transaction():
        failed = conn.execute(
            "SELECT password FROM docdb_store.documents"
            " WHERE document_id = %s AND status = 'failed' FOR NO KEY UPDATE",
            [document_id],
        ).fetchone()
        if failed is None:  # another command was quicker
            return
        stream.writelines(original_chunks(conn, document_id))
        contents = look_into(stream, failed[0] or password)
        conn.execute(
            "UPDATE docdb_store.documents"
            " SET status = 'queued', error = NULL, page_count = %s, password = %s"
            " WHERE document_id = %s",
            [contents.page_count, contents.password, document_id],
        )
        contents.enqueue(conn, batch, document_id)


def reprocess(
    conn: Connection,
    document_ids: Sequence[int],
    steps: Collection[str],
    *,
    language: str | None,
    use_ocr: bool,
    workers: int | None,
) -> Tally:
    """Take chosen steps again on finished documents."""
    batch, tally = Batch(), Tally()
    values = {"ids": list(document_ids), "reads_text": "layout" in steps}
    with conn.transaction():
        chosen = conn.execute(
            query("ingest/change_settings"), values | {"language": language, "use_ocr": use_ocr}
        )
        for document_id, page_count in chosen.fetchall():
            pages = range(1, page_count + 1) if set(steps) - {"labels"} else range(0)
            pages_a_job = queue.OCR_RANGE if "layout" in steps else queue.QUICK_RANGE
            batch.add(conn, document_id, pages, steps, pages_a_job)
    with Children(workers) as children:
        Worker(conn, children, tally, batch).drain()
    return tally


def revisit(conn: Connection, wait: bool) -> None:
    """Look again at the stored pages that a change of templates, fields or decisions concerns."""
    batch = Batch()
    if queue_revisits(conn, batch) and wait:
        with Children() as children:
            Worker(conn, children, Tally(), batch).drain()


def queue_revisits(conn: Connection, batch: Batch) -> bool:
    """Queue those pages, and say whether there are any."""
    from docdb.forms.identify.stale_pages import pages_to_revisit

    with conn.transaction():
        page_ids = pages_to_revisit(conn)
        documents = conn.execute(query("ingest/pages_by_document"), [page_ids]).fetchall()
        for document_id, pages in documents:
            batch.add(conn, document_id, pages, ["forms"], queue.QUICK_RANGE)
    return settle_documents(conn, batch) or bool(documents)
