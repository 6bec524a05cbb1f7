"""A connection of its own that keeps bit strings in a temporary table, and counts in them."""

import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import cache

import numpy as np
import psycopg

from docdb.db.connection import connect
from docdb.db.queries import query
from docdb.mining.facts.chunks import fetch_columns
from docdb.mining.tuning import TUNING

logger = logging.getLogger(__name__)

Segment = tuple[int, int, bytes]  # a space's id, a depth, and a varbit[] in binary form


class Shard:
    """Works through its orders in turn, on a thread, while Python makes the next candidates."""

    def __init__(self, address: str) -> None:
        self._conn = connect(address)
        self._conn.execute(query("mining/segments"))
        self._thread = ThreadPoolExecutor(1)
        self._waiting: list[Segment] = []
        self._waiting_bytes = 0
        self._copying: Future[None] | None = None

    def add(self, space_id: int, depth: int, strings: bytes) -> None:
        self._waiting.append((space_id, depth, strings))
        self._waiting_bytes += len(strings)
        if self._waiting_bytes >= TUNING.copy_bytes:
            self._send_waiting()

    def count(self, depth: int, jobs: dict[int, str]) -> Future[list[np.ndarray]]:
        """For the form of each space's jobs, and of the answer, see sql/mining/count.sql."""
        if self._waiting:
            self._send_waiting()
        return self._thread.submit(self._count, self._copying, depth, jobs)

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

    def _count(self, copying: Future | None, depth: int, jobs: dict[int, str]) -> list[np.ndarray]:
        if copying:
            copying.result()  # raises if it failed: missing strings would count as no match
        parameters = {"spaces": list(jobs), "jobs": list(jobs.values())}
        return fetch_columns(self._conn, _count_sql(depth), parameters)

    def _copy(self, segments: list[Segment]) -> None:
        with self._conn.cursor().copy("COPY pg_temp.segments FROM STDIN (FORMAT binary)") as copy:
            copy.set_types(["int4", "int4", "bytea"])
            for segment in segments:
                copy.write_row(segment)


@cache
def _count_sql(depth: int) -> str:
    folded = query("mining/candidate_bits")
    for _ in range(depth):
        folded = query("mining/fold_bits").format(layers=folded)
    statement = query("mining/count").format(depth=depth, folded=folded)
    logger.debug("%s", statement)
    return statement
