"""One task from start to end, as a child process does it."""

import json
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
            result = call_verb(Call(address, verb, arguments, files, person, batch_name(task_id)))
        except DatabaseUnavailable:
            raise
        except DocdbError as error:
            message = str(error)
            for file in files:
                message = message.replace(str(file), file.name)
            end_task(conn, job_id, "failed", error=message)
        else:
            end_task(conn, job_id, "done", json.dumps(result, default=_plain))


def _plain(value: Any) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)
