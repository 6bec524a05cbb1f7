"""Works the queues of tasks and of changes, for as long as a dashboard runs."""

import logging
import threading
import time
from collections.abc import Callable
from functools import partial
from tempfile import TemporaryDirectory

from docdb.children import Children, Crashed, Event, Progressed, Raised, Returned
from docdb.db.connection import Connection, is_outage
from docdb.db.queries import query, scalar
from docdb.errors import DatabaseUnavailable, InputError
from docdb.ingest.tally import Tally
from docdb.ingest.worker import Worker
from docdb.jobs.pending import backlog, changes
from docdb.jobs.runner import Runner
from docdb.tasks.calling import Call, do_task
from docdb.tasks.storing import QUEUES, defer_orphans, end_task

_AT_ONCE = 4  # each may fill all cores
_LOOK_SECONDS = 0.1  # between looks at an empty queue
_NOTE_SECONDS = 0.25  # between records of a task's progress

logger = logging.getLogger(__name__)


def serve_tasks(
    call_verb: Callable[[Call], object], conn: Connection, stop: threading.Event
) -> None:
    """Do tasks until `stop` is set. Those under way then go back into the queue."""
    with (
        TemporaryDirectory(prefix="docdb-tasks-") as scratch,
        Children(_AT_ONCE, is_timed=False) as children,
    ):
        while not stop.wait(_LOOK_SECONDS):
            if _has_tasks(conn):
                defer_orphans(conn)
                with Runner(conn, children, QUEUES, partial(do_task, call_verb, scratch)) as runner:
                    _work(conn, runner, stop)


def serve_changes(conn: Connection, stop: threading.Event) -> None:
    """Do the work that verbs have left without waiting for it, until `stop` is set."""
    with Children() as children, Worker(conn, children, Tally(), changes()) as worker:
        while not stop.wait(_LOOK_SECONDS):
            if backlog(conn, [worker.batch.name]):
                while worker.work(1) and not stop.is_set():
                    pass


def _has_tasks(conn: Connection) -> bool:
    return bool(scalar(conn, "SELECT true FROM docdb_store.tasks WHERE ended_at IS NULL LIMIT 1"))


def _work(conn: Connection, runner: Runner, stop: threading.Event) -> None:
    noted_at: dict[int, float] = {}
    crashed: set[int] = set()
    while not stop.is_set() and (runner.is_busy or _has_tasks(conn)):
        for job_id, event in runner.events():
            if not isinstance(event, Progressed):
                _handle(conn, runner, job_id, event, crashed)
            elif time.monotonic() - noted_at.get(job_id, 0) > _NOTE_SECONDS:
                noted_at[job_id] = time.monotonic()
                progress = [event.task, event.done, event.total, job_id]
                conn.execute(query("tasks/note_progress"), progress)


def _handle(conn: Connection, runner: Runner, job_id: int, event: Event, crashed: set[int]) -> None:
    match event:
        case Returned():
            runner.end(job_id)
        case Raised(error) if is_outage(error) or isinstance(error, DatabaseUnavailable):
            raise error
        case Raised(Crashed()) if job_id not in crashed:  # it may have been killed from outside
            crashed.add(job_id)
            runner.end(job_id, again=True)
        case Raised(error):
            is_expected = isinstance(error, InputError | OSError)
            logger.error("A task failed: %s", error, exc_info=None if is_expected else error)
            end_task(conn, job_id, "failed", error=str(error) if is_expected else repr(error))
            runner.end(job_id)
