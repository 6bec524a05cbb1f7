"""Messages and progress, on stderr."""

from __future__ import annotations

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from typing import TYPE_CHECKING

from docdb import progress
from docdb.cli import terminal
from docdb.cli.output import without_controls

if TYPE_CHECKING:
    from rich.progress import Progress, TaskID


class LogFormat(StrEnum):
    text = "text"
    json = "json"


class Messages(logging.Handler):
    """Prints docdb's log, and on a terminal a progress bar with the time left."""

    def __init__(self, as_json: bool, shows_progress: bool) -> None:
        super().__init__()
        self.has_errors = False  # then some input failed, and the exit status says so
        self._as_json, self._shows_progress = as_json, shows_progress
        self._bar: Progress | None = None
        self._tasks: dict[str, TaskID] = {}

    def emit(self, record: logging.LogRecord) -> None:
        self.has_errors |= record.levelno >= logging.ERROR
        line = self.format(record)
        if self._as_json:
            time = datetime.fromtimestamp(record.created, UTC).isoformat()
            entry = {"time": time, "level": record.levelname.lower(), "message": line}
            line = json.dumps(entry | getattr(record, "details", {}))
        print(*map(without_controls, line.split("\n")), sep="\n", file=sys.stderr, flush=True)

    def show_progress(self, task: str, done: int, total: int | None) -> None:
        if not self._shows_progress:
            return
        if total is not None and done >= total:
            self.end_progress()
            return
        if task not in self._tasks:
            self.end_progress()
        bar = self._bar = self._bar or terminal.new_bar()
        if task not in self._tasks:
            self._tasks[task] = bar.add_task(without_controls(task), total=total)
        bar.update(self._tasks[task], completed=done, total=total)

    def end_progress(self) -> None:
        if self._bar:
            self._bar.stop()
        self._bar, self._tasks = None, {}


@contextmanager
def messages_shown(quiet: bool, verbose: bool, form: LogFormat | None) -> Iterator[Messages]:
    """Show messages and progress for the length of one command."""
    as_json = form == LogFormat.json
    messages = Messages(as_json, shows_progress=sys.stderr.isatty() and not (quiet or as_json))
    logger = logging.getLogger("docdb")
    logger.setLevel(logging.DEBUG if verbose else logging.WARNING if quiet else logging.INFO)
    logger.addHandler(messages)
    try:
        with progress.watched_by(messages.show_progress):
            yield messages
    finally:
        messages.end_progress()
        logger.removeHandler(messages)
        logger.setLevel(logging.NOTSET)
