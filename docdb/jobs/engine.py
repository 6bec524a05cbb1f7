"""Defers and cancels jobs, and runs procrastinate's worker. No other module touches it."""

import asyncio
import logging
import threading
from collections.abc import Callable, Coroutine, Sequence
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

import procrastinate
import psycopg
from procrastinate.exceptions import ConnectorException
from procrastinate.jobs import Job as QueuedJob
from psycopg_pool import AsyncConnectionPool

from docdb.db.connection import Connection, address_of
from docdb.db.queries import column, query

Result = TypeVar("Result")

_TASK = "docdb"  # one for all kinds of work: the queue says which
_FETCH_SECONDS = 0.05  # between looks at an empty queue; a worker runs only while there is work
_CANCEL_SECONDS = 0.3  # between looks for jobs that were cancelled
_PATIENCE = 10.0  # seconds for the server to answer

# What matters of its failures reaches the user through `Engine.check`.
for _name in ("procrastinate", "psycopg.pool"):
    logging.getLogger(_name).addHandler(logging.NullHandler())

_deferring = procrastinate.App(connector=procrastinate.SyncPsycopgConnector())


class TryAgain(Exception):
    """The outcome of a job that is to go back into the queue. Whoever runs it counts the tries."""


@dataclass(frozen=True, eq=False)
class Job:
    """A fetched job. It ends when its outcome is set, and is cancelled through that too."""

    job_id: int
    worker_id: int
    outcome: Future[None] = field(default_factory=Future)


def defer(conn: Connection, queues_and_priorities: Sequence[tuple[str, int]]) -> list[int]:
    """Add jobs in the caller's transaction, and return their ids."""
    jobs = [
        _deferring.configure_task(_TASK, queue=queue, priority=priority).job
        for queue, priority in queues_and_priorities
    ]
    try:
        deferred = _deferring.job_manager.batch_defer_jobs(jobs, connection=conn)
    except ConnectorException as error:
        raise error.__cause__ or error from None
    return [job.id for job in deferred if job.id]


def cancel(conn: Connection, job_id: int) -> None:
    """Remove a waiting job, or have a running one stopped."""
    _deferring.job_manager.cancel_job_by_id(job_id, abort=True, delete_job=True, connection=conn)


class Engine:
    """procrastinate's worker, in a thread of its own, which hands each job to `on_fetched`.

    It reads `queues` at each fetch, so the caller may change the list.
    """

    def __init__(
        self, conn: Connection, queues: list[str], at_once: int, on_fetched: Callable[[Job], None]
    ) -> None:
        self._conn, self._address = conn, address_of(conn)
        self._queues, self._at_once, self._on_fetched = queues, at_once, on_fetched
        self._app = procrastinate.App(connector=procrastinate.PsycopgConnector())
        self._app.task(name=_TASK, pass_context=True, retry=True)(self._run_job)
        self._suspects: set[int | None] = set()
        self._error: BaseException | None = None
        self._is_open = threading.Event()
        self._loop = asyncio.new_event_loop()
        self._loop.set_exception_handler(self._note_failure)
        self._main = self._loop.create_task(self._run())
        self._thread = threading.Thread(target=self._run_loop, daemon=True)
        self._thread.start()

    def stop(self, patience: float = _PATIENCE) -> None:
        """Put the jobs under way back into the queue, without waiting for them."""
        with suppress(RuntimeError):  # the loop has ended
            self._loop.call_soon_threadsafe(self._main.cancel)
        self._thread.join(patience)

    def check(self) -> None:
        """Raise what has ended the worker, if anything has."""
        if self._error:
            raise self._error

    def retry_lost_jobs(self) -> None:
        """Put back the jobs of workers that have died, or whose heartbeat has stopped."""
        if not self._is_open.is_set():
            return
        manager = self._app.job_manager
        running = self._call(manager.get_stalled_jobs(seconds_since_heartbeat=0))
        if not running:
            return
        alive = column(self._conn, query("jobs/live_workers"))
        unheld = [job for job in running if job.worker_id not in alive]
        # A worker that has just fetched its first job has not taken its lock yet.
        lost = [job for job in unheld if job.id in self._suspects]
        self._suspects = {job.id for job in unheld}
        stalled = self._call(manager.get_stalled_jobs())
        for job in {job.id: job for job in (*lost, *stalled)}.values():
            self._call(self._retry(job))

    async def _retry(self, job: QueuedJob) -> None:
        with suppress(ConnectorException):  # it has ended, or another worker was quicker
            await self._app.job_manager.retry_job(job)

    def _call(self, coroutine: Coroutine[Any, Any, Result]) -> Result:
        try:
            return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result(2 * _PATIENCE)
        except ConnectorException as error:
            raise error.__cause__ or error from None

    async def _run_job(self, context: procrastinate.JobContext) -> None:
        assert context.job.id and context.job.worker_id
        job = Job(context.job.id, context.job.worker_id)
        self._on_fetched(job)
        await asyncio.wrap_future(job.outcome)

    def _run_loop(self) -> None:
        try:
            self._loop.run_until_complete(self._main)
        except asyncio.CancelledError:
            pass
        except Exception as error:
            self._error = error.__cause__ or error
        finally:
            self._is_open.clear()

    async def _run(self) -> None:
        async def prepare(conn: psycopg.AsyncConnection[Any]) -> None:
            await conn.execute("SET search_path = docdb_queue")  # its functions name no schema

        options = {"autocommit": True}
        async with (
            AsyncConnectionPool(
                self._address, kwargs=options, min_size=1, configure=prepare, timeout=_PATIENCE
            ) as pool,
            self._app.open_async(pool),
        ):
            self._is_open.set()
            while True:
                await self._work()

    async def _work(self) -> None:
        try:
            await self._app.run_worker_async(
                queues=self._queues,
                concurrency=self._at_once,
                delete_jobs="always",
                listen_notify=False,
                fetch_job_polling_interval=_FETCH_SECONDS,
                abort_job_polling_interval=_CANCEL_SECONDS,
                shutdown_graceful_timeout=0,
                install_signal_handlers=False,
            )
        except ConnectorException as error:
            # Pruning or a restore has taken this worker's row: the next one registers anew.
            if not isinstance(error.__cause__, psycopg.errors.ForeignKeyViolation):
                raise

    def _note_failure(self, _: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        """Of recording a job's end. A job that ran twice is refused the second time."""
        cause = getattr(context.get("exception"), "__cause__", None)
        if isinstance(cause, psycopg.OperationalError):
            self._error = cause
