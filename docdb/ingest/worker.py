"""Works the jobs on documents, counts what they do, and decides what their failures mean."""

import errno
import logging
import time
from collections import Counter
from contextlib import suppress
from typing import Self

import psycopg

from docdb import fields, jobs, progress
from docdb.children import Children, Crashed, Event, Raised, Returned
from docdb.db.connection import Connection, is_outage
from docdb.db.queries import column, query
from docdb.errors import Blocked, DocdbError, InputError
from docdb.ingest.document_job import PageRead, Started, Stored, do_job, load_pipeline
from docdb.ingest.failures import fail_document
from docdb.ingest.queueing import queue_changes, queue_pending
from docdb.ingest.removal import delete_superseded
from docdb.ingest.tally import Tally
from docdb.jobs.pending import PAGE_STEPS, Batch, Work, backlog, changes

_ATTEMPTS = 3  # a crash may be the machine's doing
_STARTS = 30  # a child can be killed before it has taken its work
_RECOUNT_SECONDS = 5.0  # others add and finish jobs too
_IDLE_SECONDS = 0.1  # between counts while others hold all the jobs that are left
_TASK = "Reading pages"

logger = logging.getLogger(__name__)


class Worker:
    """Works the jobs of its batch and of changes or, if it `helps_others`, those of all batches."""

    def __init__(
        self,
        conn: Connection,
        children: Children,
        tally: Tally,
        batch: Batch,
        *,
        helps_others: bool = False,
    ) -> None:
        self._conn, self._children, self._tally = conn, children, tally
        self.batch, self._helps_others = batch, helps_others
        self._runner: jobs.Runner | None = None
        self._queues: list[str] = []
        self._works: dict[int, Work] = {}  # of the jobs under way
        self._pages_under_way: Counter[int] = Counter()
        self._failures: Counter[int | None] = Counter()
        self._failed: set[int] = set()  # documents, each reported once
        self._total = 0
        self._counted_at = 0.0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self._rest(error)

    def drain(self) -> None:
        """Return when no work is left, whoever did it, nor any that follows from it."""
        while self.work(_RECOUNT_SECONDS):
            pass

    def work(self, seconds: float) -> bool:
        """Work for about so long, and say whether there is more. Jobs under way go on."""
        end = time.monotonic() + seconds
        has_work = self._has_work()
        while has_work:
            if time.monotonic() > end:
                return True
            self._runner = self._runner or jobs.Runner(
                self._conn, self._children, self._queues, do_job
            )
            events = self._runner.events()
            for job_id, event in events:
                self._handle(self._runner, job_id, event)
            progress.report(_TASK, self._tally.pages + self._pages_under_way.total(), self._total)
            is_due = events or time.monotonic() - self._counted_at > _IDLE_SECONDS
            if is_due and not self._runner.is_busy:
                if not events:
                    self._conn.execute(query("jobs/unqueue_orphans"))
                has_work = self._has_work()
        self._rest()
        progress.report(_TASK, self._total, self._total)
        return False

    def _has_work(self) -> bool:
        return self._recount() or bool(self._runner and self._runner.is_busy) or self._follow_up()

    def _rest(self, error: BaseException | None = None) -> None:
        runner, self._runner = self._runner, None
        if runner:
            runner.close(error)

    def _recount(self) -> bool:
        """Queue what is pending, and say whether there is any work."""
        chosen = None if self._helps_others else [self.batch.name, changes().name]
        if (batches := backlog(self._conn, chosen)) and not self._runner:
            pages = sum(pages for _, pages in batches.values())
            self._children.warm_up(load_pipeline, pages)  # while this process loads the engine
        if batches:
            queue_pending(self._conn)
            batches = backlog(self._conn, chosen)
        self._queues[:] = [name for name in batches if name]
        self._total = self._tally.pages + sum(pages for _, pages in batches.values())
        self._counted_at = time.monotonic()
        return bool(batches)

    def _follow_up(self) -> bool:
        """Take on what waits for finished documents, and say whether there is any."""
        delete_superseded(self._conn)
        if column(self._conn, query("fields/unsearched_pages")):  # a `template add` was killed
            with suppress(Blocked):
                fields.furnish_templates(self._conn, self._children)
        return queue_changes(self._conn) and self._recount()

    def _handle(self, runner: "jobs.Runner", job_id: int, event: Event) -> None:
        match event:
            case Started(work):
                self._works[job_id] = work
                self._conn.execute(query("ingest/mark_running"), [work.document_id])
            case PageRead():
                self._pages_under_way[job_id] += 1
            case Returned(Stored(pages, is_finished)):
                runner.end(job_id)
                self._forget(job_id)
                self._tally.pages += pages
                self._tally.documents += is_finished
            case Raised(error):
                runner.end(job_id, again=self._may_try_again(job_id, self._forget(job_id), error))

    def _forget(self, job_id: int) -> Work | None:
        del self._pages_under_way[job_id]
        return self._works.pop(job_id, None)

    def _may_try_again(self, job_id: int, work: Work | None, error: Exception) -> bool:
        """Otherwise its document has failed, or the error is raised."""
        if isinstance(error, psycopg.errors.DeadlockDetected):
            return True
        if _is_no_fault_of_the_file(error) or not (work or isinstance(error, Crashed)):
            raise error
        logger.debug("A job failed.", exc_info=error)
        self._failures[job_id if work else None] += 1
        if work is None:
            if self._failures[None] < _STARTS:
                return True
            raise DocdbError(f"Workers do not start. {error} Run with --verbose to see why.")
        is_certain = isinstance(error, InputError) and not isinstance(error, Crashed)
        if not is_certain and self._failures[job_id] < _ATTEMPTS:
            return True
        if not isinstance(error, InputError):
            error = InputError(f"docdb could not read it: {error!r}")
        can_finish = not PAGE_STEPS.isdisjoint(work.steps)
        name = fail_document(
            self._conn, work.document_id, error, self.batch if can_finish else None
        )
        if name and work.document_id not in self._failed:
            self._failed.add(work.document_id)
            self._tally.fail(name, error)
        return False


def work_off(conn: Connection, batch: Batch, workers: int | None = None) -> Tally:
    """Do a batch's work, and that which changes have left."""
    tally = Tally()
    with Children(workers) as children, Worker(conn, children, tally, batch) as worker:
        worker.drain()
    return tally


def _is_no_fault_of_the_file(error: Exception) -> bool:
    """Then the command ends and the job waits for the next one."""
    if isinstance(error, OSError):
        return error.errno in (errno.ENOSPC, errno.EDQUOT)
    return is_outage(error) or (isinstance(error, DocdbError) and not isinstance(error, InputError))
