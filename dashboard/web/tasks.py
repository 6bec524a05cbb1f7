"""Long work that an action starts. It is stored, so it outlives the tab and the dashboard."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar

import flask

from docdb.api import Database
from docdb.dashboard.web.actions import Outcome
from docdb.dashboard.web.problems import without_commands
from docdb.dashboard.web.request import Row
from docdb.errors import UsageError

Report = Callable[[Any], Outcome]

_MOST_WARNINGS = 4  # in a message


class Task:
    """A verb that runs in the background, and what to tell people about its result."""

    _reports: ClassVar[dict[str, Report]] = {}

    def __init__(self, verb: str, report: Report) -> None:
        self._verb = verb
        self._reports[verb] = report

    def start(self, db: Database, title: str, /, **arguments: Any) -> Outcome:
        return Outcome(task=db.start_task(self._verb, title, **arguments))

    def start_with_files(self, db: Database, title: str, /, **arguments: Any) -> Outcome:
        """The request's files are in the database by the time that this returns."""
        uploads = flask.request.files.getlist("files")
        if not uploads:
            raise UsageError("Choose at least one file.")
        files = [(upload.filename or "", upload.stream) for upload in uploads]
        return self.start(db, title, files=files, **arguments)

    @classmethod
    def outcome_of(cls, task: Row) -> Outcome:
        """Of one that has ended."""
        if task["status"] == "failed":
            message = f"{task['title']}: {without_commands(task['error'])}"
            return Outcome(message, is_problem=True, stays=True)
        if task["status"] == "cancelled":
            return Outcome(f"{task['title']}: stopped. What it had finished by then stays.")
        report = cls._reports.get(task["verb"])  # a restore can give an id to another task
        outcome = report(task["result"]) if report else Outcome()
        warnings = [without_commands(text) for level, text in task["remarks"] if level == "warning"]
        if not warnings:
            return outcome
        lines = [outcome.message, *warnings[:_MOST_WARNINGS]]
        if warnings[_MOST_WARNINGS:]:
            lines.append("The dashboard's log has more warnings.")
        return replace(outcome, message="\n".join(lines), stays=True)


def reports(verb: str) -> Callable[[Report], Task]:
    """Makes a task of a function from a verb's result, as JSON holds it, to an outcome."""
    return lambda report: Task(verb, report)
