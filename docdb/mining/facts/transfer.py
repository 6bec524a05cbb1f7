"""Moves columns of integers between PostgreSQL and NumPy, and reads on a second connection."""

import struct
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import TypeVar

import numpy as np
import psycopg
from psycopg import sql
from psycopg.abc import DumperKey, QueryNoTemplate
from psycopg.adapt import Dumper, PyFormat

from docdb.db.connection import Connection, address_of, connect
from docdb.db.queries import Parameters, scalar

Result = TypeVar("Result")

_TYPES = {4: psycopg.adapters.types["int4"], 8: psycopg.adapters.types["int8"]}  # by their bytes


def fetch_columns(
    conn: Connection, statement: QueryNoTemplate, parameters: Parameters = None
) -> list[np.ndarray]:
    """One row of bigints packed by `string_agg(int8send(...))`: much faster than many rows."""
    (row,) = conn.execute(statement, parameters, binary=True, prepare=False)
    return [np.frombuffer(each or b"", ">i8").astype(np.int64) for each in row]


def execute_with_arrays(
    conn: Connection, statement: QueryNoTemplate, parameters: Parameters
) -> None:
    """Arrays of int32 or int64 among the parameters arrive as integer[] or bigint[]."""
    with conn.cursor() as cursor:
        cursor.adapters.register_dumper(np.ndarray, _ArrayDumper)
        cursor.execute(statement, parameters, prepare=False)


@contextmanager
def reading_aside(
    conn: Connection, read: Callable[[Connection], Result]
) -> Iterator[Future[Result]]:
    """Run `read` meanwhile on another core, with a connection that sees the same documents.

    It sees nothing that the transaction of `conn` has written.
    """
    view = sql.SQL("BEGIN ISOLATION LEVEL REPEATABLE READ; SET TRANSACTION SNAPSHOT {}")
    with closing(connect(address_of(conn))) as other, ThreadPoolExecutor(1) as thread:
        other.execute(view.format(scalar(conn, "SELECT pg_export_snapshot()")))
        # Whoever waits for a lock of `conn` would hold it up, and PostgreSQL cannot see that cycle.
        other.execute("SET LOCAL lock_timeout = '1min'")
        other.execute("SET LOCAL max_parallel_workers_per_gather = 0")  # `conn` needs its core
        future = thread.submit(read, other)
        try:
            yield future
        finally:
            if not future.done():
                with suppress(psycopg.OperationalError):
                    other.cancel_safe()


class _ArrayDumper(Dumper):
    format = psycopg.pq.Format.BINARY

    def get_key(self, obj: np.ndarray, format: PyFormat) -> DumperKey:
        return self.cls, obj.dtype.type

    def upgrade(self, obj: np.ndarray, format: PyFormat) -> Dumper:
        dumper = _ArrayDumper(self.cls)
        dumper.oid = _TYPES[obj.itemsize].array_oid
        return dumper

    def dump(self, obj: np.ndarray) -> bytes:
        elements = np.empty(len(obj), [("size", ">i4"), ("value", f">i{obj.itemsize}")])
        elements["size"], elements["value"] = obj.itemsize, obj
        # Dimensions, flags, the elements' type, their number, and the first subscript.
        head = struct.pack(">5i", 1, 0, _TYPES[obj.itemsize].oid, len(obj), 1)
        return head + elements.tobytes()
