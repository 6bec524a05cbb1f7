"""Tells whoever is watching how far long work has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[str, int, int | None], None]

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def report(task: str, done: int, total: int | None) -> None:
    """Say that `done` of `total` steps of `task` are over; None is a total not yet known."""
    if watcher := _watcher.get():
        watcher(task, done, total)


@contextmanager
def watched_by(watcher: Watcher) -> Iterator[None]:
    """Pass this thread's reports to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)
