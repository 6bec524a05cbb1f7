"""Keeps child processes busy with the queue, and decides what their failures mean."""

from __future__ import annotations

import errno
import logging
import time
from collections import Counter

import psycopg

from docdb import progress
from docdb.children import Children, Crashed, Event
from docdb.db.connection import Connection, address_of, is_outage
from docdb.db.queries import query, scalar
from docdb.errors import DocdbError, InputError
from docdb.ingest import queue
from docdb.ingest.jobs import do_next_job
from docdb.ingest.queue import Batch, Job
from docdb.ingest.tally import Tally

_ATTEMPTS = 3  # a crash may be the machine's doing, and a conflict another transaction's
_POLL_SECONDS = 0.1  # while others hold all the jobs that are left
_RECOUNT_SECONDS = 5.0  # others add and finish jobs too
_TASK = "Reading pages"

logger = logging.getLogger(__name__)


class Worker:
    """Works the jobs of one batch, or with None all jobs."""

    def __init__(
        self, conn: Connection, children: Children, tally: Tally, batch: Batch | None = None
    ) -> None:
        self._conn, self._children, self._tally, self._batch = conn, children, tally, batch
        self._address = address_of(conn)
        self._jobs: dict[object, Job] = {}  # what each call under way has taken
        self._pages_under_way: Counter[object] = Counter()
        self._attempts: Counter[int] = Counter()
        self._failed: set[int] = set()  # documents, each reported once
        self._jobs_left = self._total = 0
        self._counted_at = self._idle_at = 0.0

    def drain(self) -> None:
        """Return when no job is left, whoever did it."""
        while self.work(_RECOUNT_SECONDS):
            pass

    def work(self, seconds: float) -> bool:
        """Work for about so long, and say whether there is more. Jobs under way go on."""
        self._recount()
        end = time.monotonic() + seconds
        while self._jobs_left or self._children.busy:
            if time.monotonic() > end:
                return True
            if time.monotonic() - self._idle_at > _POLL_SECONDS:
                while self._children.busy < min(self._children.workers, self._jobs_left):
                    self._children.start(object(), do_next_job, self._address, self._batch)
            for event in self._children.events(_POLL_SECONDS):
                self._handle(event)
            progress.report(_TASK, self._tally.pages + self._pages_under_way.total(), self._total)
            if not self._children.busy and (
                not self._jobs_left or self._idle_at > self._counted_at
            ):
                self._recount()
        progress.report(_TASK, self._total, self._total)
        return False

    def _recount(self) -> None:
        self._jobs_left, pages = queue.backlog(self._conn, self._batch)
        self._total = self._tally.pages + pages
        self._counted_at = time.monotonic()

    def _handle(self, event: Event) -> None:
        if event.kind != "heartbeat":
            del self._pages_under_way[event.tag]
        if isinstance(event.value, Job):
            self._jobs[event.tag] = event.value
            self._conn.execute(query("ingest/mark_running"), [event.value.document_id])
        elif event.value == "page":
            self._pages_under_way[event.tag] += 1
        elif event.value == "idle":
            self._idle_at = time.monotonic()
        elif event.kind == "returned":
            self._tally.pages += len(self._jobs.pop(event.tag).pages)
            self._tally.documents += event.value == "finished"
            self._jobs_left = max(0, self._jobs_left - 1)
        elif event.kind == "raised":
            self._handle_failure(self._jobs.pop(event.tag, None), event.value)

    def _handle_failure(self, job: Job | None, error: Exception) -> None:
        if _is_no_fault_of_the_file(error) or not (job or isinstance(error, Crashed)):
            raise error
        logger.debug("A job failed.", exc_info=error)
        if isinstance(error, psycopg.errors.DeadlockDetected):
            return
        key = job.job_id if job else 0  # a child can be killed between jobs
        self._attempts[key] += 1
        is_certain = isinstance(error, InputError) and not isinstance(error, Crashed)
        if not is_certain and self._attempts[key] < _ATTEMPTS * (1 if job else 10):
            return
        if job is None:
            raise DocdbError(f"Workers do not start. {error} Run with --verbose to see why.")
        cause = (
            str(error) if isinstance(error, InputError) else f"docdb could not read it: {error!r}"
        )
        with self._conn.transaction():
            queue.drop_jobs(self._conn, [job.document_id])
            name = scalar(self._conn, query("ingest/mark_failed"), [cause, job.document_id])
        if name and job.document_id not in self._failed:
            self._failed.add(job.document_id)
            self._tally.fail(name, cause)


def _is_no_fault_of_the_file(error: Exception) -> bool:
    """Then the command ends and the job waits for the next one."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return is_outage(error) or (isinstance(error, DocdbError) and not isinstance(error, InputError))
