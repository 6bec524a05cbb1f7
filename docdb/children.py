"""Child processes that can be killed, so that a decoder's crash or hang costs one call.

They are fresh interpreters, not forks: the caller may have threads, and needs no
`if __name__ == "__main__"` guard.
"""

from __future__ import annotations

import logging
import os
import resource
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from multiprocessing.connection import Connection, Pipe, wait
from typing import Any, Literal, Self, TypeVar

from docdb import progress
from docdb.errors import InputError, UsageError
from docdb.limits import limits

Item = TypeVar("Item")
Result = TypeVar("Result")

# The children fill the cores; threads inside them would only compete.
_ONE_THREAD = dict.fromkeys(
    ("OMP_THREAD_LIMIT", "OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "OPENCV_FOR_THREADS_NUM"), "1"
)
# glibc would hand each page's arrays back to the system, and fault them in again for the next.
_KEEP_MEMORY = {"MALLOC_MMAP_THRESHOLD_": str(32 << 20), "MALLOC_TRIM_THRESHOLD_": str(128 << 20)}

_logger = logging.getLogger("docdb")
_parent: Connection | None = None  # set in a child


class Crashed(InputError):
    """The child died during a call."""


class Hung(InputError):
    """The child gave no heartbeat within the time limit, and was killed."""


@dataclass(frozen=True)
class Event:
    """What a call said: a heartbeat's note or, last, its result or its exception."""

    tag: Any
    kind: Literal["heartbeat", "returned", "raised"]
    value: Any


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def heartbeat(note: object = None) -> None:
    """In a child: restart the time limit, and hand `note` to the parent."""
    if _parent:
        _parent.send(("heartbeat", note))


class _Child:
    def __init__(self) -> None:
        self.pipe, theirs = Pipe()
        level = _logger.getEffectiveLevel()
        noise = None if level <= logging.DEBUG else subprocess.DEVNULL  # of the C libraries
        code = f"from docdb.children import serve; serve({theirs.fileno()}, {level})"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", code],
            env={
                **os.environ,
                **_ONE_THREAD,
                **_KEEP_MEMORY,
                "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
            },
            pass_fds=[theirs.fileno()],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=noise,
            process_group=0,  # Ctrl-C is for the parent to handle
        )
        theirs.close()
        self.tag: Any = None
        self.heard_at = 0.0

    def kill(self) -> int:
        self.process.kill()
        self.process.communicate()
        self.pipe.close()
        return self.process.returncode


class Children:
    """Up to `workers` children, started when needed and killed on leaving the `with` block."""

    def __init__(self, workers: int | None = None) -> None:
        if workers is not None and workers < 1:
            raise UsageError(f"The number of workers must be at least 1, not {workers}.")
        self.workers = workers or cores()
        self._seconds = limits().page_seconds
        self._idle: list[_Child] = []
        self._busy: list[_Child] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Kill them all. Later calls start new ones."""
        for child in self._idle + self._busy:
            child.kill()
        self._idle, self._busy = [], []

    @property
    def busy(self) -> int:
        """How many calls are under way."""
        return len(self._busy)

    def start(self, tag: object, function: Callable[..., object], *arguments: object) -> None:
        """Begin a call of a module-level function. Its events will carry `tag`."""
        child = self._idle.pop() if self._idle else _Child()
        child.tag, child.heard_at = tag, time.monotonic()
        self._busy.append(child)
        with suppress(ConnectionError):  # `events` reports a dead child
            child.pipe.send((function, arguments))

    def events(self, seconds: float = 1.0) -> list[Event]:
        """Wait at most `seconds` for news of the calls under way."""
        ready = wait([child.pipe for child in self._busy], seconds)
        events: list[Event] = []
        for child in list(self._busy):
            if child.pipe in ready:
                events.extend(self._receive(child))
            elif time.monotonic() - child.heard_at > self._seconds:
                self._bury(child)
                error = Hung(
                    f"A page took longer than the limit of {self._seconds} s "
                    "(DOCDB_MAX_PAGE_SECONDS)."
                )
                events.append(Event(child.tag, "raised", error))
        return events

    def map(
        self, function: Callable[[Item], Result], items: Iterable[Item]
    ) -> Iterator[tuple[Item, Result | InputError]]:
        """Each item in order, with its result or its InputError. Other exceptions are raised."""
        numbered = enumerate(items)
        finished: dict[int, tuple[Item, Result | InputError]] = {}
        retried: set[int] = set()
        next_number = 0
        while True:
            while self.busy < self.workers and (tag := next(numbered, None)):
                self.start(tag, function, tag[1])
            while next_number in finished:
                yield finished.pop(next_number)
                next_number += 1
            if not self.busy:
                return
            for event in self.events():
                number, item = event.tag
                if isinstance(event.value, Crashed) and number not in retried:
                    retried.add(number)  # it may have been killed from outside
                    self.start(event.tag, function, item)
                elif event.kind == "returned" or isinstance(event.value, InputError):
                    finished[number] = (item, event.value)
                elif event.kind == "raised":
                    raise event.value

    def _receive(self, child: _Child) -> Iterator[Event]:
        try:
            kind, value = child.pipe.recv()
        except (EOFError, OSError):
            status = self._bury(child)
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            yield Event(child.tag, "raised", Crashed(f"The process reading it crashed ({cause})."))
            return
        child.heard_at = time.monotonic()
        if kind == "log":
            _logger.log(*value)
        elif kind == "progress":
            progress.report(*value)
        else:
            if kind != "heartbeat":
                self._busy.remove(child)
                self._idle.append(child)
            yield Event(child.tag, kind, value)

    def _bury(self, child: _Child) -> int:
        self._busy.remove(child)
        return child.kill()


def map_in_children(
    function: Callable[[Item], Result], items: Iterable[Item], workers: int | None = None
) -> Iterator[tuple[Item, Result | InputError]]:
    """`Children.map` with children of its own."""
    with Children(workers) as children:
        yield from children.map(function, items)


def serve(descriptor: int, log_level: int) -> None:
    """A child's life: answer calls until the parent goes."""
    global _parent
    _parent = parent = Connection(descriptor)
    threading.Thread(target=_die_with_parent, daemon=True).start()
    megabytes = limits().worker_megabytes
    with suppress(ValueError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

    class ToParent(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            parent.send(("log", (record.levelno, self.format(record))))

    _logger.addHandler(ToParent())
    _logger.setLevel(log_level)
    with progress.watched_by(lambda *report: parent.send(("progress", report))):
        while True:
            try:
                function, arguments = parent.recv()
                parent.send(("returned", function(*arguments)))
            except MemoryError:
                message = f"It needs more than {megabytes} MB (DOCDB_MAX_WORKER_MEGABYTES)."
                parent.send(("raised", InputError(message)))
            except Exception as error:
                error.add_note(traceback.format_exc())  # tracebacks do not pickle
                parent.send(("raised", error))


def _die_with_parent() -> None:
    """Nothing is ever written to stdin, so a read returns only when the parent is gone."""
    os.read(0, 1)
    os._exit(1)
