"""A run's objects and their properties as arrays, for packing into bit strings."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from psycopg.abc import QueryNoTemplate

from docdb.db.connection import Connection
from docdb.db.queries import Parameters, column, query
from docdb.mining.tuning import TUNING

_COPY_HEADER, _COPY_TRAILER = b"PGCOPY\n\xff\r\n\0" + bytes(8), b"\xff\xff"
_INTEGER_OID = 23


@dataclass(frozen=True, eq=False)
class Chunk:
    """Some whole documents. Counts add up over chunks, because no pattern leaves its document.

    Arrays count objects from the chunk's `first`. Object i has the properties
    `properties[starts[i]:starts[i + 1]]`.
    """

    first: int
    documents: np.ndarray  # for each object, its document's place among the run's
    starts: np.ndarray
    properties: np.ndarray

    def __len__(self) -> int:
        return len(self.documents)

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.starts)

    def having(self, property_id: int) -> np.ndarray:
        places = np.flatnonzero(self.properties == property_id)
        return np.searchsorted(self.starts, places, side="right") - 1

    def properties_of(self, objects: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The objects' properties end to end, and how many each has."""
        sizes = self.sizes[objects]
        ends = np.cumsum(sizes)
        places = np.repeat(self.starts[objects] - ends + sizes, sizes)
        places += np.arange(len(places))
        return self.properties[places], sizes


def make_chunks(conn: Connection, holders: list[np.ndarray]) -> list[Chunk]:
    """`holders` has the objects of each property."""
    counting = "SELECT count(*) FROM pg_temp.objects GROUP BY document_id ORDER BY document_id"
    sizes = np.array(column(conn, counting))
    firsts = np.cumsum(sizes) - sizes
    breaks = np.flatnonzero(np.diff(firsts // TUNING.chunk_objects)) + 1
    bounds = [0, *firsts[breaks], sizes.sum()]
    places = np.array([np.searchsorted(each, bounds) for each in holders])
    numbers = np.arange(len(holders), dtype=np.min_scalar_type(len(holders)))
    chunks = []
    for n, documents in enumerate(np.split(np.arange(len(sizes), dtype=np.int32), breaks)):
        spans = zip(holders, places[:, n], places[:, n + 1], strict=True)
        objects = np.concatenate([each[start:end] for each, start, end in spans]) - bounds[n]
        properties = np.repeat(numbers, places[:, n + 1] - places[:, n])
        starts = np.cumsum(np.bincount(objects + 1, minlength=bounds[n + 1] - bounds[n] + 1))
        order = np.argsort(objects, kind="stable")
        chunks.append(
            Chunk(int(bounds[n]), np.repeat(documents, sizes[documents]), starts, properties[order])
        )
    return chunks


def store_chunks(conn: Connection, run_id: int, chunks: list[Chunk]) -> None:
    conn.execute("CREATE TEMP TABLE held (object_id integer, properties integer[]) ON COMMIT DROP")
    with conn.cursor().copy("COPY pg_temp.held FROM STDIN (FORMAT binary)") as copy:
        copy.write(_COPY_HEADER)
        for each in chunks:
            copy.write(_as_rows(each))
        copy.write(_COPY_TRAILER)
    conn.execute(query("mining/store_objects"), [run_id], prepare=False)


def fetch_columns(
    conn: Connection, statement: QueryNoTemplate, parameters: Parameters
) -> list[np.ndarray]:
    """One row of bigints packed by `string_agg(int8send(...))`: much faster than many rows."""
    (row,) = conn.execute(statement, parameters, binary=True, prepare=False)
    return [np.frombuffer(each or b"", ">i8").astype(np.int64) for each in row]


def _as_rows(chunk: Chunk) -> bytes:
    """Each object and its properties in the binary form of COPY, whose unit here is two bytes."""
    numbers, sizes = np.arange(len(chunk)), chunk.sizes
    # The id's length and the id; the array's length, dimensions, flags, type, size and lower bound.
    words = np.broadcast_arrays(
        4, chunk.first + numbers, 20 + 8 * sizes, 1, 0, _INTEGER_OID, sizes, 1
    )
    heads = np.column_stack([np.full(len(chunk), 2), _halves(np.column_stack(words))])
    elements = _halves(np.column_stack(np.broadcast_arrays(4, chunk.properties)))
    is_head = np.repeat(
        np.tile([True, False], len(chunk)),
        np.column_stack(np.broadcast_arrays(heads.shape[1], 4 * sizes)).ravel(),
    )
    rows = np.empty(len(is_head), ">u2")
    rows[is_head], rows[~is_head] = heads.ravel(), elements.ravel()
    return rows.tobytes()


def _halves(words: np.ndarray) -> np.ndarray:
    return words.astype(">i4").view(">u2")
