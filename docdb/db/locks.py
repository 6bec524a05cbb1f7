"""Keeps a change from waiting without end for a lock, with everyone else queued behind it."""

import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import psycopg

from docdb.db.connection import Connection, address_of, log_in
from docdb.db.queries import fetch, query, scalar
from docdb.errors import Blocked, DatabaseUnavailable


@dataclass(frozen=True)
class Patience:
    """How long a change waits for one session, in seconds."""

    for_others: float = 3  # an open transaction in psql or a BI tool may never end
    for_docdb: float = 120  # a worker lets go when its pages are stored
    between_looks: float = 0.5  # most changes are over before the first look


PATIENCE = Patience()


@contextmanager
def impatient_transaction(conn: Connection, change: str) -> Iterator[None]:
    """A transaction that gives up if it waits too long for a lock, and names who holds it.

    `change` begins the message, as in "Adding the field".
    """
    watch = _Watch(conn)
    watch.start()
    try:
        with conn.transaction():
            yield
    except psycopg.errors.QueryCanceled as error:
        if not watch.blockers:
            raise
        raise Blocked(
            f"{change} gave up waiting for {' and '.join(map(_described, watch.blockers))}. "
            "Nothing was changed: end that transaction, or run "
            f"SELECT pg_terminate_backend({watch.blockers[0]['pid']}), and try again."
        ) from error
    finally:
        watch.is_over.set()
        watch.join()


def lock_all(conn: Connection, relations: Sequence[str]) -> None:
    """Take exclusive locks until the transaction ends, without risk of a deadlock.

    It waits for one at a time, and only while it holds none of the others.
    """
    awaited = relations[0]
    deadline = time.monotonic() + PATIENCE.for_docdb
    while time.monotonic() < deadline:
        with suppress(psycopg.errors.LockNotAvailable), conn.transaction():
            conn.execute(f"LOCK {awaited}")
            for relation in relations:
                awaited = relation
                conn.execute(f"LOCK {relation} NOWAIT")
            return
    raise Blocked(f"{awaited} is never free: stop what works on it, and try again.")


class _Watch(threading.Thread):
    """Cancels a connection's statement when one session has blocked it for too long.

    lock_timeout would not do: once it has struck, the server no longer knows who was in the way.
    """

    def __init__(self, conn: Connection) -> None:
        super().__init__(daemon=True)
        self.is_over = threading.Event()
        self.blockers: list[dict[str, Any]] = []
        self._conn, self._address = conn, address_of(conn)
        with conn.transaction():  # a pooler makes up the number that libpq knows
            self._pid = scalar(conn, "SELECT pg_backend_pid()")

    def run(self) -> None:
        if self.is_over.wait(PATIENCE.between_looks):
            return
        since: dict[int, float] = {}
        with suppress(psycopg.Error, DatabaseUnavailable), log_in(self._address) as onlooker:
            while not self.is_over.wait(PATIENCE.between_looks):
                blockers = fetch(onlooker, query("server/blockers"), [self._pid])
                now = time.monotonic()
                since = {each["pid"]: since.get(each["pid"], now) for each in blockers}
                if late := [each for each in blockers if now - since[each["pid"]] >= _limit(each)]:
                    self.blockers = late
                    self._conn.cancel_safe()


def _limit(blocker: dict[str, Any]) -> float:
    return PATIENCE.for_docdb if blocker["program"] == "docdb" else PATIENCE.for_others


def _described(blocker: dict[str, Any]) -> str:
    facts = [f"user {blocker['login']}", blocker["program"], blocker["host"], blocker["state"]]
    return f"process {blocker['pid']} ({', '.join(filter(None, facts))})"
