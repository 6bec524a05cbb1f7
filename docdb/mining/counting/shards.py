"""A connection of its own that keeps bit strings in a temporary table, and counts in them."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache

import psycopg

from docdb.db.connection import connect
from docdb.db.queries import query
from docdb.mining.tuning import TUNING

logger = logging.getLogger(__name__)

# Its id, its space's id, a depth, and a varbit[] in binary form.
Segment = tuple[int, int, int, bytes]


class Shard:
    """Works through its orders in turn, on a thread, while Python makes the next candidates."""

    def __init__(self, address: str) -> None:
        self._conn = connect(address)
        self._conn.execute(query("mining/segments"))
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[Segment] = []
        self._waiting_bytes = 0
        self._copying: Future[None] | None = None

    def add(self, segment: Segment) -> None:
        self._waiting.append(segment)
        self._waiting_bytes += len(segment[-1])
        if self._waiting_bytes >= TUNING.copy_bytes:
            self._send_waiting()

    def ask(self, question: str, depth: int, extensions: dict[int, str]) -> Future[list[tuple]]:
        """The rows of a query in sql/mining/ over matches.sql, which has the extensions' form."""
        if self._waiting:
            self._send_waiting()
        return self._thread.submit(self._ask, self._copying, _sql(question, depth), extensions)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
        if self._conn.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
            with suppress(psycopg.OperationalError):
                self._conn.cancel_safe()
        self._thread.shutdown()
        self._conn.close()

    def _send_waiting(self) -> None:
        if self._copying:
            self._copying.result()  # so that only two lots are in memory
        self._copying = self._thread.submit(self._copy, self._waiting)
        self._waiting, self._waiting_bytes = [], 0

    def _ask(self, copying: Future | None, sql: str, extensions: dict[int, str]) -> list[tuple]:
        if copying:
            copying.result()  # raises if it failed: missing strings would count as no match
        parameters = {"spaces": list(extensions), "extensions": list(extensions.values())}
        return self._conn.execute(sql, parameters, binary=True, prepare=False).fetchall()

    def _copy(self, segments: list[Segment]) -> None:
        with self._conn.cursor().copy("COPY pg_temp.segments FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["int4", "int4", "int4", "bytea"])
            for segment in segments:
                copy.write_row(segment)


@cache
def _sql(question: str, depth: int) -> str:
    folded = query("mining/candidate_bits")
    for _ in range(depth):
        folded = query("mining/fold_bits").format(layers=folded)
    matches = query("mining/matches").format(depth=depth, folded=folded)
    statement = query(f"mining/{question}").format(matches=matches)
    logger.debug("%s", statement)
    return statement
