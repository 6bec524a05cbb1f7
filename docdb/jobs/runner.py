"""Runs fetched jobs in child processes, which can be killed when a job hangs or is cancelled."""

import os
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import InvalidStateError
from contextlib import suppress
from typing import Self

from docdb.children import Children, Event
from docdb.db.connection import Connection, address_of, is_outage
from docdb.jobs.engine import Engine, Job, TryAgain

_POLL_SECONDS = 0.1
_BUSY_SEARCH_SECONDS = 5.0  # between searches for lost jobs while all children have work


class Runner:
    """Calls `function(address, job_id)` for the jobs of `queues`, a list that may be changed."""

    def __init__(
        self,
        conn: Connection,
        children: Children,
        queues: list[str],
        function: Callable[[str, int], object],
    ) -> None:
        self._conn, self._children, self._function = conn, children, function
        self._fetched: deque[Job] = deque()
        self._running: dict[int, Job] = {}
        self._locks: set[int] = set()
        self._searched_at = 0.0
        self._bell, self._ringer = os.pipe()
        # One more, so that a child's next job is fetched while it does this one.
        self._engine = Engine(conn, queues, children.workers + 1, self._receive)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.close(error)

    @property
    def is_busy(self) -> bool:
        return bool(self._running or self._fetched)

    def events(self) -> list[tuple[int, Event]]:
        """Wait a moment for news of jobs, by their ids. `end` each that has returned or raised."""
        self._engine.check()
        self._start_fetched()
        events = self._children.events(_POLL_SECONDS, bell=self._bell)
        pause = _BUSY_SEARCH_SECONDS if self._children.busy == self._children.workers else 0
        if not events and time.monotonic() - self._searched_at > max(pause, _POLL_SECONDS):
            self._engine.retry_lost_jobs()
            self._searched_at = time.monotonic()
        return [(job_id, event) for job_id, event in events if job_id in self._running]

    def end(self, job_id: int, *, again: bool = False) -> None:
        """Remove a job from the queue, or put it back."""
        outcome = self._running.pop(job_id).outcome
        self._start_fetched()
        with suppress(InvalidStateError):  # it was cancelled meanwhile
            outcome.set_exception(TryAgain()) if again else outcome.set_result(None)

    def close(self, error: BaseException | None = None) -> None:
        """Kill the jobs under way, and put them back unless `error` says the server is gone."""
        is_server_gone = error is not None and is_outage(error)
        for job_id in self._running:
            self._children.cancel(job_id)
        self._engine.stop(0) if is_server_gone else self._engine.stop()
        ringer, self._ringer = self._ringer, -1
        os.close(ringer)
        os.close(self._bell)
        if not (is_server_gone or self._conn.closed):
            for worker_id in self._locks:
                self._conn.execute(
                    "SELECT pg_advisory_unlock_shared(hashtext('docdb worker'), %s)", [worker_id]
                )

    def _receive(self, job: Job) -> None:
        """In the engine's thread."""
        self._fetched.append(job)
        with suppress(OSError):  # closed
            os.write(self._ringer, b".")

    def _start_fetched(self) -> None:
        for job_id, job in list(self._running.items()):
            if job.outcome.cancelled():
                self._children.cancel(job_id)
                del self._running[job_id]
        for worker_id in {job.worker_id for job in list(self._fetched)} - self._locks:
            # Shared, because a restore reuses ids.
            sql = "SELECT pg_advisory_lock_shared(hashtext('docdb worker'), %s)"
            self._conn.execute(sql, [worker_id])
            self._locks.add(worker_id)
        while self._fetched and self._children.busy < self._children.workers:
            job = self._fetched.popleft()
            if job.outcome.cancelled():
                continue
            if earlier := self._running.get(job.job_id):  # it was taken for lost, and still runs
                with suppress(InvalidStateError):
                    earlier.outcome.set_exception(TryAgain())
            else:
                self._children.start(job.job_id, self._function, address_of(self._conn), job.job_id)
            self._running[job.job_id] = job
