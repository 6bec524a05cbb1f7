"""Hands the files of a request to a task, under their own names."""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import flask

from docdb.api import Database
from docdb.dashboard.web.actions import Outcome
from docdb.dashboard.web.tasks import tasks
from docdb.errors import UsageError

_LONGEST_NAME = 255  # bytes, on common file systems
_AGE = 120  # seconds; an ingest takes a newer file that is cut short to be still arriving


def start_with_files(title: str, work: Callable[[Database, list[Path]], Outcome]) -> Outcome:
    """Start a task on private copies of the uploaded files, which go when it ends."""
    uploads = flask.request.files.getlist("files")
    if not uploads:
        raise UsageError("Choose at least one file.")
    folder = tempfile.TemporaryDirectory(prefix="docdb-upload-")
    paths = []
    for number, upload in enumerate(uploads):
        path = Path(folder.name, str(number), plain_name(upload.filename or ""))
        path.parent.mkdir()
        with path.open("wb") as copy:
            shutil.copyfileobj(upload.stream, copy)
        os.utime(path, (time.time(), time.time() - _AGE))
        paths.append(path)

    def work_and_clear(db: Database) -> Outcome:
        with folder:
            return work(db, paths)

    return tasks().start(title, work_and_clear)


def plain_name(name: str, longest: int = _LONGEST_NAME) -> str:
    """A name for a file that cannot lead out of its folder."""
    name = "".join(each if each.isprintable() and each not in "/\\" else "_" for each in name)
    name = name.encode()[-longest:].decode(errors="ignore")
    return name if name.strip(". ") else "unnamed"
