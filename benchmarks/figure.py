"""A measured figure, and the means that all benchmarks use to take one."""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import docdb
from docdb.api import Database


@dataclass(frozen=True)
class Figure:
    """`peer_value` is the same figure for `peer`, measured in the same run."""

    name: str
    value: float
    unit: str = ""
    peer: str = ""
    peer_value: float | None = None


@contextmanager
def scratch_database() -> Iterator[Database]:
    """An empty database on an embedded server of its own, already running."""
    with tempfile.TemporaryDirectory() as home, docdb.connect(home=home) as db:
        db.sql("SELECT 1")
        try:
            yield db
        finally:
            db.stop()


def run_command(db: Database, *arguments: str | Path) -> tuple[float, str]:
    """The seconds and the output of a whole `docdb` command. Failed inputs are no error."""
    line = [Path(sys.executable).with_name("docdb"), "--url", db.url(), *arguments]
    start = time.perf_counter()
    done = subprocess.run(line, capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode > 1 or "Traceback" in done.stderr:
        raise RuntimeError(done.stderr)
    return seconds, done.stdout


def seconds_of(work: Callable[[], object]) -> float:
    """The wall time of a call."""
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
