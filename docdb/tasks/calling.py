"""One task from start to end, as a child process does it."""

import json
import logging
import os
from collections.abc import Callable
from dataclasses import asdict, dataclass, is_dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docdb.db.connection import connect
from docdb.db.queries import query
from docdb.errors import DatabaseUnavailable, DocdbError
from docdb.tasks.storing import batch_name, end_task, write_files

_MOST_REMARKS = 20

_logger = logging.getLogger("docdb")


@dataclass(frozen=True)
class Call:
    """A verb with its arguments, and whom it is called for."""

    address: str
    verb: str
    arguments: dict[str, Any]
    files: list[Path]
    person: str | None
    batch_name: str


def do_task(call_verb: Callable[[Call], object], scratch: str, address: str, job_id: int) -> None:
    """Call a job's verb and record its outcome. The lock keeps a second run of the job waiting."""
    with connect(address) as conn, TemporaryDirectory(dir=scratch) as folder:
        conn.execute("SELECT pg_advisory_lock(hashtext('docdb task'), %s)", [job_id % 2**31])
        if (task := conn.execute(query("tasks/begin"), [job_id]).fetchone()) is None:
            return
        task_id, verb, arguments, person = task
        files = write_files(conn, task_id, Path(folder))
        for file in files:
            os.utime(file, (0, 0))  # or one that is cut short would seem to be still arriving
        try:
            with _Remarks(files) as remarks:
                result = call_verb(
                    Call(address, verb, arguments, files, person, batch_name(task_id))
                )
        except DatabaseUnavailable:
            raise
        except DocdbError as error:
            end_task(conn, job_id, "failed", error=_without_folders(str(error), files))
        else:
            end_task(conn, job_id, "done", json.dumps(result, default=_plain), remarks=remarks)


class _Remarks(logging.Handler):
    """Collects what a verb logs, which on the command line would stand above its result."""

    def __init__(self, files: list[Path]) -> None:
        super().__init__(logging.INFO)
        self._files = files
        self._said: list[tuple[str, str]] = []

    def __enter__(self) -> list[tuple[str, str]]:
        _logger.setLevel(min(_logger.getEffectiveLevel(), logging.INFO))
        _logger.addHandler(self)
        return self._said

    def __exit__(self, *_: object) -> None:
        _logger.removeHandler(self)

    def emit(self, record: logging.LogRecord) -> None:
        if len(self._said) < _MOST_REMARKS:
            text = _without_folders(record.getMessage(), self._files)
            self._said.append((record.levelname.lower(), text))


def _without_folders(message: str, files: list[Path]) -> str:
    """People know their files by name, and not by where the copies lay."""
    for file in files:
        message = message.replace(str(file), file.name)
    return message


def _plain(value: Any) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)
