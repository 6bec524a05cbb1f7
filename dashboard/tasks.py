"""Long work that an action starts, such as an ingest. It outlives the request and the tab."""

import itertools
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

import flask

from docdb import progress
from docdb.api import Database
from docdb.dashboard.actions import Outcome
from docdb.dashboard.problems import explain
from docdb.dashboard.visit import database

Work = Callable[[Database], Outcome]

_PATIENCE = 0.25  # seconds; what ends sooner, as a refusal does, is answered like any action
_AT_ONCE = 3  # each may fill all cores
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

    def start(self, title: str, work: Work) -> Outcome:
        """Run `work` in a thread, with a database of its own."""
        task = Task(next(self._numbers), title)
        self.running[task.number] = task
        arguments = (task, work, database().another())
        thread = threading.Thread(target=self._run, args=arguments, daemon=True)
        thread.start()
        thread.join(_PATIENCE)
        return task.outcome or Outcome(task=task.number)

    def _run(self, task: Task, work: Work, db: Database) -> None:
        try:
            with self._seats, db, progress.watched_by(task.note):
                task.step = "Starting"
                task.outcome = work(db)
        except Exception as error:
            task.outcome = Outcome(explain(error), is_problem=True)
        self.ended.append(task)
        del self.running[task.number]


def tasks() -> Tasks:
    """This dashboard's tasks."""
    return flask.current_app.extensions["tasks"]
