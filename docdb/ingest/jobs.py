"""One job from start to end, as a child process does it."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, Literal

from docdb.children import heartbeat
from docdb.db.connection import Connection, shared_connection
from docdb.db.queries import scalar
from docdb.ingest import queue
from docdb.ingest.queue import Batch, Job
from docdb.originals import open_document

if TYPE_CHECKING:
    from docdb.reading.page import Page

Outcome = Literal["idle", "stored", "finished"]


class _LastDocument:
    """Keeps one original open, so that a long document is fetched once and not once a job."""

    def __init__(self) -> None:
        self._stack = ExitStack()
        self._document_id: int | None = None
        self._pages: Sequence[Page] = ()

    def pages(self, conn: Connection, job: Job) -> Iterator[Page]:
        if job.pages and job.document_id != self._document_id:
            self._document_id = None
            self._stack.close()
            self._pages = self._stack.enter_context(open_document(conn, job.document_id))
            self._document_id = job.document_id
        for number in job.pages:
            yield self._pages[number - 1]
            heartbeat("page")


_last_document = _LastDocument()


def do_next_job(address: str, batch: Batch | None) -> Outcome:
    """Take a job and do it. If anything is raised, the job is back in the queue untouched."""
    from docdb.ingest import steps  # before a job is taken: a broken install is no file's fault

    conn = shared_connection(address)
    with conn.transaction():
        job = queue.take_job(conn, batch)
        if job is None:
            return "idle"
        heartbeat(job)
        # The lock makes a `delete` wait for this job.
        found = conn.execute(
            "SELECT language, use_ocr FROM docdb_store.documents"
            " WHERE document_id = %s AND status <> 'failed' FOR KEY SHARE",
            [job.document_id],
        ).fetchone()
        queue.remove_job(conn, job)
        if found is None:
            return "stored"
        document = steps.Document(job.document_id, *found)
        steps.read_pages(conn, document, _last_document.pages(conn, job), job.steps)

        # Jobs of one document pass here one at a time, so exactly one sees that it is the last.
        status = scalar(
            conn,
            "SELECT status FROM docdb_store.documents WHERE document_id = %s FOR NO KEY UPDATE",
            [job.document_id],
        )
        if status == "failed":
            return "stored"
        needs_labels = status != "done" or not {"layout", "labels"}.isdisjoint(job.steps)
        if queue.has_jobs(conn, job.document_id):
            if needs_labels:  # half old and half new, it must not be seen
                _set_status(conn, job, "running")
            return "stored"
        steps.finish_document(conn, document, needs_labels=needs_labels)
        _set_status(conn, job, "done")
        return "finished"


def _set_status(conn: Connection, job: Job, status: str) -> None:
    conn.execute(
        "UPDATE docdb_store.documents SET status = %s WHERE document_id = %s",
        [status, job.document_id],
    )
