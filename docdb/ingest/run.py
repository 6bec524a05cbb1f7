"""One ingest: finds what is new, takes it in, and works the queue."""

from __future__ import annotations

import logging
import os
import socket
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import NoReturn

from docdb import progress
from docdb.children import Children
from docdb.db.connection import Connection, address_of
from docdb.db.queries import column, query, scalar
from docdb.errors import InputError
from docdb.ingest.failures import report_problems
from docdb.ingest.intake import Found, Options, Recorded, record_refusal, take_in
from docdb.ingest.reprocess import reopen
from docdb.ingest.snapshot import stamp
from docdb.ingest.tally import Tally
from docdb.ingest.worker import Worker
from docdb.jobs.pending import Batch
from docdb.reading.finding import Search, printable

_FILES_A_QUERY = 10_000
_SEATS = 3  # runs a host that share a backlog; cron would otherwise pile them up behind it
_WATCH_SECONDS = 2.0  # between looks; network shares send no notice of changes
_WATCH_SHARE = 10  # a large folder is looked at for at most a tenth of the time

logger = logging.getLogger(__name__)


def ingest(
    conn: Connection, roots: list[str], options: Options, batch: Batch, workers: int | None
) -> Tally:
    """Take in what is new under `roots`, and return when it is done, with the backlog.

    An upload waits for its own files alone.
    """
    tally, search = Tally(), Search(roots, warns=False)
    with Children(workers) as children:
        files = changed_files(conn, search, options, tally)
        take_files(conn, children, files, options, batch, tally)
        tally.skipped = search.skipped
        report_problems(conn, search, tally)
        with (
            nullcontext(False) if options.is_upload else _seat(conn) as is_seated,
            Worker(conn, children, tally, batch, helps_others=is_seated) as worker,
        ):
            worker.drain()
    return tally


def retry(
    conn: Connection,
    document_ids: list[int],
    password: str | None,
    batch: Batch,
    workers: int | None,
) -> Tally:
    """Try failed documents again: from their stored bytes, or from their path if there are none."""
    tally, stored = Tally(), []
    failed = conn.execute(query("ingest/failed_documents"), [document_ids]).fetchall()
    with Children(workers) as children:
        for document_id, has_bytes, name, path, *settings in failed:
            if has_bytes:
                stored.append(document_id)
            elif path is None:
                tally.fail(name, "The file was not kept: add it again.")
            else:
                search, options = Search(path), replace(Options(*settings), password=password)
                take_files(conn, children, list(_stamped(search)), options, batch, tally)
                report_problems(conn, search, tally)
        reopen(conn, children, stored, password, batch, tally)
        with Worker(conn, children, tally, batch) as worker:
            worker.drain()
    return tally


def follow(
    conn: Connection, roots: list[str], options: Options, workers: int | None, tally: Tally
) -> NoReturn:
    """Work the queue for ever, and take in what appears under `roots`, which may be none."""
    known_problems = None
    with (
        Children(workers) as readers,
        Children(workers) as children,
        Worker(conn, children, tally, Batch(), helps_others=True) as worker,
    ):
        while True:
            started, search, worker.batch = time.monotonic(), Search(roots, warns=False), Batch()
            files = changed_files(conn, search, options, Tally())
            pause = max(_WATCH_SECONDS, _WATCH_SHARE * (time.monotonic() - started))
            take_files(conn, readers, files, options, worker.batch, tally)
            if (problems := search.problems | search.passed_over) != known_problems:
                report_problems(conn, search, tally)
            known_problems, before = problems, tally.documents
            has_more = worker.work(pause)
            if tally.documents > before:
                tally.log()
            if not has_more:
                time.sleep(pause)


def changed_files(conn: Connection, search: Search, options: Options, tally: Tally) -> list[Found]:
    """The files that the collection does not have as they are now. None is opened."""
    changed, found = [], _stamped(search)
    while files := list(islice(found, _FILES_A_QUERY)):
        values = {
            "paths": [printable(file.path) for file in files],
            "stamps": [file.stamp for file in files],
            "collection": options.collection,
            "has_password": options.password is not None,
        }
        positions = column(conn, query("ingest/changed_files"), values)
        changed += [files[position - 1] for position in positions]
        tally.unchanged += len(files) - len(positions)
    return changed


def take_files(
    conn: Connection,
    children: Children,
    files: list[Found],
    options: Options,
    batch: Batch,
    tally: Tally,
) -> None:
    """Store and queue files, and count what became of each."""
    outcomes = children.map(partial(take_in, address_of(conn), options, batch), files)
    for count, (file, outcome) in enumerate(outcomes, start=1):
        progress.report("Storing files", count, len(files))
        if isinstance(outcome, InputError):
            if not isinstance(outcome, Recorded):
                record_refusal(conn, options, file, outcome)
            tally.fail(options.place_of(file), outcome)
        elif outcome == "waiting":
            logger.debug("%s is still being written.", printable(file.path))
            tally.waiting += 1
        elif outcome == "duplicate":
            tally.duplicates += 1


def _stamped(search: Search) -> Iterator[Found]:
    for path in search:
        try:
            status = os.stat(path)  # noqa: PTH116 - a Path would double the time of an idle run
        except FileNotFoundError:
            continue  # moved away since the search listed it
        except OSError as error:
            search.note_problem(path, error)
        else:
            yield Found(path, stamp(status), status.st_mtime)


@contextmanager
def _seat(conn: Connection) -> Iterator[bool]:
    """Hold one of this host's seats, if one is free."""
    for number in range(_SEATS):
        key = [f"docdb ingest {socket.gethostname()}", number]
        if scalar(conn, "SELECT pg_try_advisory_lock(hashtext(%s), %s)", key):
            try:
                yield True
            finally:
                if not conn.closed:
                    conn.execute("SELECT pg_advisory_unlock(hashtext(%s), %s)", key)
            return
    logger.info("%d runs are working on the backlog; this one does only its new files.", _SEATS)
    yield False
