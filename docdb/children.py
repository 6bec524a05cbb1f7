"""Child processes that can be killed, so that a decoder's crash or hang costs one call.

They are fresh interpreters, not forks: the caller may have threads, and needs no
`if __name__ == "__main__"` guard.
"""

from __future__ import annotations

import gc
import logging
import math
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
from typing import Any, Self, TypeVar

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

_HEARTBEAT_SECONDS = 0.25  # at least, between two
_OBJECTS_A_COLLECTION = 10_000  # a page makes thousands; more would keep dead arrays too long

# A child's state.
_parent: Connection | None = None
_telling = threading.Lock()
_told_at = 0.0
_excuses: list[Callable[[], bool]] = []


class Crashed(InputError):
    """The child died during a call."""


class Hung(InputError):
    """The child gave no heartbeat within the time limit, and was killed."""


class Event:
    """What a call tells the parent. The last is `Returned` or `Raised`."""


@dataclass(frozen=True)
class Returned(Event):
    value: Any


@dataclass(frozen=True)
class Raised(Event):
    error: Exception


@dataclass(frozen=True)
class Logged(Event):
    level: int
    message: str


@dataclass(frozen=True)
class Progressed(Event):
    task: str
    done: int
    total: int | None


def cores() -> int:
    """How many cores this process may use."""
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


def tell(event: Event) -> None:
    """In a child: hand an event to the parent, which restarts the time limit."""
    global _told_at
    if _parent:
        with _telling:
            _parent.send(event)
        _told_at = time.monotonic()


def heartbeat() -> None:
    """In a child: restart the time limit."""
    if time.monotonic() - _told_at > _HEARTBEAT_SECONDS:
        tell(Event())


def excuse(is_waiting: Callable[[], bool]) -> None:
    """In a child: from now on, time does not count against the limit while this holds."""
    _excuses.append(is_waiting)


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

    def __init__(self, workers: int | None = None, *, is_timed: bool = True) -> None:
        if workers is not None and workers < 1:
            raise UsageError(f"The number of workers must be at least 1, not {workers}.")
        self.workers = workers or cores()
        self._seconds = limits().page_seconds if is_timed else math.inf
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

    def warm_up(self, function: Callable[[], None], count: int) -> None:
        """Have up to `count` children run a function, such as an import, before their next call."""
        while len(self._idle) + self.busy < min(count, self.workers):
            self._idle.append(_Child())
        for child in self._idle:
            with suppress(ConnectionError):  # its next call reports a dead child
                child.pipe.send((function, None))

    def cancel(self, tag: object) -> None:
        """Kill the call that has this tag."""
        for child in [child for child in self._busy if child.tag == tag]:
            self._bury(child)

    def events(self, seconds: float = 1.0, bell: int | None = None) -> list[tuple[Any, Event]]:
        """Wait at most `seconds` for news of the calls under way, or a byte in the pipe `bell`."""
        pipes = [child.pipe for child in self._busy]
        ready = wait(pipes if bell is None else [*pipes, bell], seconds)
        if bell is not None and bell in ready:
            os.read(bell, 4096)
        events: list[tuple[Any, Event]] = []
        for child in list(self._busy):
            if child.pipe in ready:
                events.append((child.tag, self._receive(child)))
            elif time.monotonic() - child.heard_at > self._seconds:
                self._bury(child)
                error = Hung(
                    f"A page took longer than the limit of {self._seconds} s "
                    "(DOCDB_MAX_PAGE_SECONDS)."
                )
                events.append((child.tag, Raised(error)))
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
            for tag, event in self.events():
                number, item = tag
                match event:
                    case Raised(Crashed()) if number not in retried:
                        retried.add(number)  # it may have been killed from outside
                        self.start(tag, function, item)
                    case Returned(outcome) | Raised(InputError() as outcome):
                        finished[number] = (item, outcome)
                    case Raised(error):
                        raise error

    def _receive(self, child: _Child) -> Event:
        try:
            event: Event = child.pipe.recv()
        except (EOFError, OSError):
            status = self._bury(child)
            cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            return Raised(Crashed(f"The process reading it crashed ({cause})."))
        child.heard_at = time.monotonic()
        match event:
            case Logged(level, message):
                _logger.log(level, message)
            case Progressed(task, done, total):
                progress.report(task, done, total)
            case Returned() | Raised():
                self._busy.remove(child)
                self._idle.append(child)
        return event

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
    gc.set_threshold(_OBJECTS_A_COLLECTION)
    threading.Thread(target=_watch, daemon=True).start()
    megabytes = limits().worker_megabytes
    with suppress(ValueError):  # a lower limit is in force already
        resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))

    class ToParent(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            tell(Logged(record.levelno, self.format(record)))

    _logger.addHandler(ToParent())
    _logger.setLevel(log_level)
    with progress.watched_by(lambda *report: tell(Progressed(*report))):
        while True:
            try:
                function, arguments = parent.recv()
                if arguments is None:
                    with suppress(Exception):  # the next call meets it again, and reports it
                        function()
                else:
                    tell(Returned(function(*arguments)))
            except MemoryError:
                message = f"It needs more than {megabytes} MB (DOCDB_MAX_WORKER_MEGABYTES)."
                tell(Raised(InputError(message)))
            except Exception as error:
                error.add_note(traceback.format_exc())  # tracebacks do not pickle
                tell(Raised(error))


def _watch() -> None:
    """Pass on excuses, and end with the parent, which never writes to stdin but holds it open."""
    while not wait([0], 1.0):
        if any(is_waiting() for is_waiting in _excuses):
            heartbeat()
    os._exit(1)
