"""Long work that an action starts, such as an ingest. It outlives the request and the tab."""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import flask

from docdb import progress
from docdb.api import Database
from docdb.dashboard.web.actions import Outcome
from docdb.dashboard.web.problems import explain
from docdb.dashboard.web.request import database, user

Work = Callable[[Database], Outcome]

_PATIENCE = 0.25  # seconds; what ends sooner, as a refusal does, is answered like any action
_AT_ONCE = 4  # each may fill all cores
_REMEMBERED = 50


@dataclass
class Task:
    number: int
    title: str
    step: str = "Waiting"
    done: int = 0
    total: int | None = None
    outcome: Outcome | None = None

    def note(self, step: str, done: int, total: int | None) -> None:
        self.step, self.done, self.total = step, done, total


class Tasks:
    """Those under way, and the last that ended."""

    def __init__(self) -> None:
        self.running: dict[int, Task] = {}
        self.ended: deque[Task] = deque(maxlen=_REMEMBERED)
        self._numbers = itertools.count(1)
        self._seats = threading.Semaphore(_AT_ONCE)
        self._catching_up = threading.Lock()
        self._next_catch_up = threading.Lock()  # held by the one that waits for its turn

    def start(self, title: str, work: Work) -> Outcome:
        """Run `work` in a thread, with a database of its own."""
        task, thread = self._launch(title, work)
        thread.join(_PATIENCE)
        return task.outcome or Outcome(task=task.number)

    def catch_up(self) -> None:
        """Have the fields read that a decision or a new zone has left in the queue."""

        def work(db: Database) -> Outcome:
            with self._catching_up:
                self._next_catch_up.release()
                db.worker(until_empty=True)
            return Outcome()

        if self._next_catch_up.acquire(blocking=False):
            self._launch("Reading fields", work)

    def _launch(self, title: str, work: Work) -> tuple[Task, threading.Thread]:
        task = Task(next(self._numbers), title)
        self.running[task.number] = task
        arguments = (task, work, database().another(), user().name)
        thread = threading.Thread(target=self._run, args=arguments, daemon=True)
        thread.start()
        return task, thread

    def _run(self, task: Task, work: Work, db: Database, person: str) -> None:
        try:
            with self._seats, db, progress.watched_by(task.note):
                db.act_as(person)
                task.step = "Starting"
                task.outcome = work(db)
        except Exception as error:
            task.outcome = Outcome(explain(error), is_problem=True)
        self.ended.append(task)
        del self.running[task.number]


def tasks() -> Tasks:
    """This dashboard's tasks."""
    return flask.current_app.extensions["tasks"]
